//! The close view of the tree, as far as it has grown.
//!
//! ```text
//!          ●
//!     ╭────┴─┳──     a finished subtree that is folded,
//!     0      1       and the path
//!     │   ╭┬┬┺━┓
//!    ▲3   ×××  3     × is a rejection
//! ```

use ratatui::layout::{Rect, Size};
use ratatui::style::Style;

use super::Phase;
use super::thumbnail::{self, Subject};
use crate::app::{Action, Lane, TreeView, TreeZoom};
use crate::readable::{compact, shortened};
use crate::scene::Role;
use crate::search::{Count, EventKind};
use crate::tree::{Item, LONGEST_PAGE, Layout, Node, Part, Room, Tree, close_up};
use crate::ui::Theme;
use crate::ui::canvas::{Canvas, scroll, width};

const LONGEST_TEXT: usize = 16;
/// A narrower panel names its levels in short.
const WIDTH_FOR_NAMES: u16 = 44;
const TALLEST_EDGE: u16 = 3;
/// Indexed by the ways that a line leaves the cell: 1 up, 2 down, 4 left, 8 right.
const JOINTS: [&str; 2] = [" │││─╯╮┤─╰╭├─┴┬┼", " ┃┃┃━┛┓┫━┗┏┣━┻┳╋"];

struct Drawing<'a> {
    tree: &'a Tree,
    layout: Layout,
    state: TreeView,
    /// The step up to which the tree has grown, and what it did.
    now: Count,
    event: Option<EventKind>,
    /// The node of that step, and those above it.
    path: Vec<usize>,
    /// The nodes that a backjump undoes in one leap.
    leap: Vec<usize>,
    /// The zoom of the pictures, if they are shown.
    pictures: Option<u16>,
    node_height: u16,
    pitch: u16,
    /// Where the layout's origin is on screen.
    origin: (i32, i32),
}

fn text(node: &Node, part: Part, state: TreeView) -> String {
    match (part, node.own.ending) {
        (Part::Earlier(_), _) => "…".to_owned(),
        (Part::Fold, Some(ending)) => match (compact(ending.placements as f64), ending.solutions) {
            (nodes, 0) => format!("▲{nodes}"),
            (nodes, found) => format!("▲{nodes}★{}", compact(found as f64)),
        },
        _ if node.own.is_refused => "×".to_owned(),
        _ if node.depth == 0 => "●".to_owned(),
        _ if state.shows_numbers => {
            format!("#{}:{}", node.own.number, shortened(&node.own.text, LONGEST_TEXT))
        }
        _ => shortened(&node.own.text, LONGEST_TEXT),
    }
}

/// The nodes between two depths on the way through `current` to the last placement below it.
fn leapt(tree: &Tree, current: usize, [highest, lowest]: [usize; 2]) -> Vec<usize> {
    let last_placed = |&node: &usize| {
        tree.nodes[node].children.iter().copied().rfind(|&child| !tree.nodes[child].own.is_refused)
    };
    let below = std::iter::successors(Some(current), last_placed);
    below
        .chain(tree.ancestors(current))
        .filter(|&node| (highest..=lowest).contains(&tree.nodes[node].depth))
        .collect()
}

/// The columns that the names of the levels take.
fn margin(tree: &Tree, name: impl Fn(usize) -> String) -> u16 {
    let deepest = tree.nodes.iter().map(|node| node.depth).max().unwrap_or(1).max(1);
    (1..deepest.min(12)).chain([deepest]).map(|depth| width(&name(depth)) + 1).max().unwrap_or(0)
}

/// A layout, with its nodes as pictures or as labels.
struct Fit {
    /// The zoom of the pictures, if they are shown.
    pictures: Option<u16>,
    node_height: u16,
    /// The levels that there is room for.
    levels: usize,
    layout: Layout,
}

impl Fit {
    /// Pictures if the whole tree fits so, or if they are asked for.
    fn best(tree: &Tree, around: Count, state: TreeView, room: Size, theme: Theme) -> Self {
        let size = |zoom| {
            tree.nodes[0]
                .own
                .picture
                .as_ref()
                .map(|picture| thumbnail::size(picture.rows(), picture.columns(), zoom))
        };
        let fit = |pictures: Option<u16>| {
            let size = pictures.and_then(size);
            let node_height = size.map_or(1, |size| size.height + u16::from(state.shows_numbers));
            let width_of = |node: &Node, part| match size
                .filter(|_| part == Part::Node && !node.own.is_refused)
            {
                Some(size) => size.width.into(),
                None => width(&text(node, part, state)).max(1).into(),
            };
            let levels = usize::from((room.height + 1) / (node_height + 1)).max(2);
            let room = Room { width: room.width.into(), levels, width_of: &width_of };
            Self { pictures, node_height, levels, layout: close_up(tree, around, &room) }
        };
        let zooms = (thumbnail::smallest_zoom(theme)..=2)
            .rev()
            .filter(|&zoom| size(zoom).is_some() && state.zoom != Some(TreeZoom::Labels));
        let forced = zooms.clone().next_back().filter(|_| state.zoom == Some(TreeZoom::Pictures));
        let is_whole = |fit: &Self| {
            fit.layout.items.len() == tree.nodes.len() && fit.layout.levels <= fit.levels
        };
        let worth_trying = zooms.filter(|_| tree.nodes.len() as Count <= LONGEST_PAGE);
        worth_trying.map(Some).map(fit).find(is_whole).unwrap_or_else(|| fit(forced))
    }
}

/// Returns the zoom that it took.
pub fn draw(
    lane: Lane,
    state: TreeView,
    event: Option<EventKind>,
    phase: Phase,
    area: Rect,
    canvas: &mut Canvas,
) -> TreeZoom {
    let here = lane.timeline.here();
    let around = state.chosen.unwrap_or(here.counters().step);
    let Some(tree) = lane.explorer.tree(around) else { return TreeZoom::Labels };
    // Going back, the step that is being taken back is still shown.
    let undone = lane.animation.motion.as_ref().and_then(|motion| motion.undone_event);
    let (now, event) = (here.counters().step + Count::from(undone.is_some()), undone.or(event));
    let name = |depth: usize| match here.level_name(depth - 1) {
        Some(name) if area.width >= WIDTH_FOR_NAMES => name,
        // "row 2" is cut to the number that the board has.
        name => name
            .and_then(|name| Some(name.rsplit_once(' ')?.1.to_owned()))
            .filter(|word| word.parse::<usize>().is_ok())
            .unwrap_or_else(|| depth.to_string()),
    };
    let margin = margin(tree, name);
    let room = Size::new(area.width.saturating_sub(margin), area.height);
    let Fit { pictures, node_height, levels, layout } =
        Fit::best(tree, around, state, room, canvas.theme);

    let focus = tree.node_at(around);
    let item = layout.items.iter().find(|item| item.node == focus).unwrap_or(&layout.items[0]);
    let depth = lane
        .timeline
        .whole_profile()
        .map_or(lane.animation.scene.stack.capacity, |levels| levels.depths() - 1);
    let spare = area.height.saturating_sub(node_height + 1);
    let pitch =
        (spare / depth.clamp(1, 99) as u16).clamp(node_height + 1, node_height + TALLEST_EDGE);
    let (first, room) = (
        if item.level < levels { 0 } else { scroll(item.level + 1, levels, layout.levels) },
        i32::from(room.width),
    );
    let left = match room - layout.width {
        spare @ 0.. => spare / 2,
        lack => (room / 2 - item.middle).clamp(lack, 0),
    };
    let origin =
        (i32::from(area.x + margin) + left, i32::from(area.y) - first as i32 * i32::from(pitch));
    let path = tree
        .ancestors(tree.node_at(now))
        .filter(|_| lane.explorer.tree(now.min(here.counters().step)).is_some())
        .collect();
    let depths = here.leap().filter(|_| undone.is_none() && event.is_some());
    let leap = depths.map_or(Vec::new(), |depths| leapt(tree, tree.node_at(now), depths));
    let drawing = Drawing {
        tree,
        layout,
        state,
        now,
        event,
        path,
        leap,
        pictures,
        node_height,
        pitch,
        origin,
    };
    let top = tree.nodes[drawing.layout.items[0].node].depth;
    for level in
        (first..first + levels).filter(|level| top + level > 0 && *level < drawing.layout.levels)
    {
        let (y, label) = (drawing.y(level) as u16, name(top + level));
        let is_set =
            lane.breakpoints.iter().any(|breakpoint| breakpoint.depth == Some(top + level));
        canvas.text_before(
            area.x + margin - 1,
            y,
            &label,
            if is_set { canvas.theme.chip(Role::Asked) } else { canvas.theme.ink(Role::Muted) },
        );
        canvas.target(Rect::new(area.x, y, margin, 1), Action::BreakAtDepth(top + level));
    }
    canvas.within(Rect { x: area.x + margin, width: room as u16, ..area }, |canvas| {
        drawing.draw(phase, canvas);
    });
    if pictures.is_some() { TreeZoom::Pictures } else { TreeZoom::Labels }
}

impl Drawing<'_> {
    fn y(&self, level: usize) -> i32 {
        self.origin.1 + level as i32 * i32::from(self.pitch)
    }

    /// `None` for what has not happened yet, unless nodes are being chosen.
    fn role(&self, item: &Item) -> Option<Role> {
        let node = &self.tree.nodes[item.node];
        let (is_node, ending) = (item.part == Part::Node, node.ending_by(self.now));
        let is_future = node.own.step > self.now || item.part == Part::Fold && ending.is_none();
        Some(match self.event {
            _ if is_node && self.state.chosen == Some(node.own.step) => Role::Picked,
            _ if is_future => return self.state.chosen.map(|_| Role::Absent),
            Some(event) if is_node && self.path.first() == Some(&item.node) && item.node > 0 => {
                Role::of(event)
            }
            _ if is_node && self.leap.contains(&item.node) => Role::Leaving,
            _ if is_node && self.path.contains(&item.node) => Role::Chosen,
            _ if is_node && node.own.is_refused => Role::Refused,
            _ if ending.is_some_and(|ending| ending.solutions > 0)
                && (!is_node || node.is_solution()) =>
            {
                Role::Solution
            }
            _ => Role::Muted,
        })
    }

    fn draw(&self, phase: Phase, canvas: &mut Canvas) {
        let (items, theme) = (&self.layout.items, canvas.theme);
        let shown: Vec<_> =
            items.iter().filter_map(|item| Some((item, self.role(item)?))).collect();
        // The ways in which lines leave each cell.
        let mut joints = std::collections::BTreeMap::new();
        for (item, _) in &shown[1.min(shown.len())..] {
            self.edge(item).for_each(|(at, ways)| *joints.entry(at).or_insert(0) |= ways);
        }
        let put = |canvas: &mut Canvas, (x, y): (i32, i32), glyph, style| {
            if let (Ok(x), Ok(y)) = (u16::try_from(x), u16::try_from(y)) {
                canvas.glyph(x, y, glyph, Style::reset().patch(style));
            }
        };
        let joint = |is_heavy: bool, ways: usize| {
            JOINTS[usize::from(is_heavy)].chars().nth(ways).unwrap_or(' ')
        };
        for (&at, &ways) in &joints {
            put(canvas, at, joint(false, ways), theme.faint());
        }
        for &(item, role) in &shown {
            let is_current = item.part == Part::Node && self.path.first() == Some(&item.node);
            let leaps = self.leap.contains(&item.node);
            if item.level > 0
                && item.part == Part::Node
                && (leaps || self.path.contains(&item.node))
            {
                let (cells, role): (Vec<_>, _) = (
                    self.edge(item).collect(),
                    if is_current || leaps { role } else { Role::Chosen },
                );
                for &(at, _) in &cells {
                    put(
                        canvas,
                        at,
                        joint(role != Role::Leaving || leaps, joints[&at]),
                        theme.ink(role),
                    );
                }
                // A backtrack climbs its edge.
                if role == Role::Leaving {
                    let climbed = (phase.climbed() * (cells.len() - 1) as f32).round() as usize;
                    put(canvas, cells[cells.len() - 1 - climbed].0, '↑', theme.chip(role));
                }
            }
            self.node(item, role, is_current, canvas);
        }
    }

    /// The cells from below an item's parent to above the item, with the ways that the line takes.
    fn edge(&self, item: &Item) -> impl Iterator<Item = ((i32, i32), usize)> + use<> {
        let (from, to) =
            (self.origin.0 + self.layout.items[item.parent].middle, self.origin.0 + item.middle);
        let (top, bottom) =
            (self.y(item.level - 1) + i32::from(self.node_height), self.y(item.level));
        let (turn, way) = (top.midpoint(bottom), (to - from).signum());
        let (onward, back) = if way > 0 { (8, 4) } else { (4, 8) };
        let across = (0..=(to - from).abs()).map(move |offset| {
            let x = from + offset * way;
            ((x, turn), if x == from { 1 } else { back } | if x == to { 2 } else { onward })
        });
        let down = move |x: i32, rows: std::ops::Range<i32>| rows.map(move |y| ((x, y), 3));
        down(from, top..turn).chain(across).chain(down(to, turn + 1..bottom))
    }

    fn node(&self, item: &Item, role: Role, is_current: bool, canvas: &mut Canvas) {
        let (node, theme) = (&self.tree.nodes[item.node], canvas.theme);
        let (Ok(x), Ok(y)) =
            (u16::try_from(self.origin.0 + item.left()), u16::try_from(self.y(item.level)))
        else {
            return;
        };
        let style = match role {
            Role::Absent => theme.faint(),
            _ if is_current && role != Role::Chosen || role == Role::Picked => theme.chip(role),
            Role::Refused => theme.ink(Role::Rejected).not_bold(),
            _ => theme.ink(role),
        };
        let area = Rect::new(x, y, item.width as u16, self.node_height);
        match self.pictures.zip(node.own.picture.as_ref()).filter(|_| item.part == Part::Node) {
            Some((zoom, picture)) => {
                if self.state.shows_numbers && node.depth > 0 {
                    canvas.centered(area, &format!("#{}", node.own.number), style);
                }
                thumbnail::draw(
                    picture,
                    Subject::Pieces,
                    role,
                    zoom,
                    (x, y + u16::from(self.state.shows_numbers)),
                    canvas,
                );
            }
            None => drop(canvas.text(
                x,
                y,
                &text(node, item.part, self.state),
                Style::reset().patch(style),
            )),
        }
        let is_leaf = item.part == Part::Node && node.children.is_empty() && !node.is_folded;
        let is_reported = node
            .own
            .ending
            .is_some_and(|ending| ending.step <= self.now + Count::from(node.is_solution()));
        if is_leaf && is_reported {
            let (mark, role) =
                if node.is_solution() { ('★', Role::Solution) } else { ('╵', Role::Muted) };
            canvas.glyph(x + area.width / 2, area.bottom(), mark, theme.ink(role));
        }
        if item.part == Part::Node {
            canvas.target(area, Action::ChooseNode(node.own.step));
        }
    }
}
