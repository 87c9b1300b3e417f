//! Where each panel goes.
//!
//! The board takes the largest scale that leaves the mask, the stack and the code their least.
//! They stand in one, two or three columns beside it, as the width allows. The tree, the
//! solutions and the profile then go, in that order, wherever the most room is left.

use ratatui::layout::{Rect, Size};

use super::note::Note;
use super::picture::{self, LARGEST_SCALE};
use super::{Theme, canvas, stack};
use crate::app::PanelId;
use crate::scene::Scene;

/// Lower than this, the panels have no borders.
const HEIGHT_FOR_BORDERS: u16 = 10;
/// The mask may take this much of a shared row, beside the stack.
const WIDEST_COMPACT_MASK: u16 = 29;
const NARROWEST_EXTRA: u16 = 30;
const ROOMY_TREE: u16 = 19;
/// Narrower than this, the mask, the stack and the code do not all fit beside the board. From
/// [`HEIGHT_FOR_UPRIGHT`] on they go under it.
const WIDTH_FOR_ALL: u16 = 76;
const HEIGHT_FOR_UPRIGHT: u16 = 22;
const THIRD_COLUMN: u16 = 40;
/// Each with the least and the usual height of its contents.
const EXTRAS: [(PanelId, u16, u16); 3] =
    [(PanelId::Tree, 6, 10), (PanelId::Solutions, 4, 5), (PanelId::Profile, 6, 8)];

/// What is to be shown.
pub struct Contents<'a> {
    pub scene: &'a Scene,
    pub code: Size,
    pub note: Option<&'a Note<'a>>,
    pub focus: Option<PanelId>,
    pub zoomed: bool,
    pub lists_solutions: bool,
    pub theme: Theme,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Panel(PanelId),
    Note,
}

/// Panels one below the other, each with its height and its share of any rows left over.
struct Column {
    area: Rect,
    rows: Vec<Row>,
}

struct Row {
    slot: Slot,
    /// The width of the stack, if it shares this row.
    beside: Option<u16>,
    height: u16,
    growth: u16,
}

pub fn has_borders(area: Rect) -> bool {
    area.height >= HEIGHT_FOR_BORDERS
}

pub fn arrange(contents: &Contents, area: Rect) -> Vec<(Slot, Rect)> {
    let border = if has_borders(area) { Size::new(2, 2) } else { Size::new(1, 0) };
    let plan = Plan { contents, border };
    let columns = match contents.focus {
        Some(panel) if contents.zoomed => vec![plan.alone(panel, area)],
        Some(panel) => {
            let mut columns = plan.columns(area);
            // A chosen panel that found no room takes the place of all but the board.
            if !columns.iter().any(|column| column.holds(panel)) {
                let side = columns
                    .drain(1..)
                    .map(|column| column.area)
                    .filter(|area| !area.is_empty())
                    .reduce(Rect::union);
                match side.filter(|side| side.width >= NARROWEST_EXTRA) {
                    Some(side) => columns.push(plan.alone(panel, side)),
                    None => columns = vec![plan.alone(panel, area)],
                }
            }
            columns
        }
        None => plan.columns(area),
    };
    columns.iter().flat_map(Column::place).collect()
}

struct Plan<'a> {
    contents: &'a Contents<'a>,
    border: Size,
}

impl Plan<'_> {
    fn outer(&self, size: Size) -> Size {
        Size::new(size.width + self.border.width, size.height + self.border.height)
    }

    fn inner(&self, width: u16, height: u16) -> Size {
        Size::new(
            width.saturating_sub(self.border.width),
            height.saturating_sub(self.border.height),
        )
    }

    fn mask(&self, width: u16, height: u16, largest_scale: u16) -> Size {
        let Contents { scene, theme, .. } = self.contents;
        let size = picture::size_within(
            &scene.state.picture,
            self.inner(width, height),
            largest_scale,
            *theme,
        );
        let title = if self.border.height > 0 { canvas::width(&scene.state.title) + 2 } else { 0 };
        self.outer(Size::new(size.width.max(title), size.height))
    }

    /// A column that starts with the note, if there is one.
    fn column(&self, area: Rect) -> Column {
        let mut column = Column::new(area);
        if let Some(note) = self.contents.note {
            column.push(
                Slot::Note,
                note.height(area.width.saturating_sub(self.border.height)) + self.border.height,
                0,
            );
        }
        column
    }

    fn alone(&self, panel: PanelId, area: Rect) -> Column {
        let mut column = self.column(area);
        column.push(Slot::Panel(panel), area.height, 1);
        column
    }

    fn columns(&self, area: Rect) -> Vec<Column> {
        let (code, stack) =
            (self.outer(self.contents.code), self.outer(stack::size(&self.contents.scene.stack)));
        let row_height = area.height.saturating_sub(code.height).max(area.height / 2).min(19);
        let mask = self.mask(WIDEST_COMPACT_MASK + self.border.width, row_height, 1);
        let mut columns = if area.width < WIDTH_FOR_ALL && area.height >= HEIGHT_FOR_UPRIGHT {
            let rest = (mask.height.max(stack.height.min(12)) + code.height).min(area.height / 2);
            let (board, below) =
                self.board_column(area, area.width, area.height - rest).split_below();
            vec![board, self.mask_beside_stack(below, code, stack)]
        } else {
            let least_side = if area.width < WIDTH_FOR_ALL {
                stack.width.max(area.width / 2 - 1)
            } else {
                // However wide the board, a large screen keeps more than the least beside it.
                let least =
                    (mask.width + stack.width).min(area.width * 11 / 20 - 1).max(code.width);
                least.max((area.width * 2 / 5).min(area.width.saturating_sub(80)))
            };
            let board = self.board_column(area, area.width.saturating_sub(least_side), area.height);
            let side = right_of(area, board.area.width);
            [board].into_iter().chain(self.side_columns(side, code, stack, mask)).collect()
        };
        if has_borders(area) {
            self.add_extras(&mut columns);
        }
        columns
    }

    /// The board at the largest scale within this width and height, at the left of `area`.
    fn board_column(&self, area: Rect, width: u16, height: u16) -> Column {
        let Contents { scene, theme, .. } = self.contents;
        let board = self.outer(picture::size_within(
            &scene.board.picture,
            self.inner(width, height),
            LARGEST_SCALE,
            *theme,
        ));
        let wanted = match area.width {
            whole if whole == width => whole,
            ..WIDTH_FOR_ALL => board.width,
            _ if !has_borders(area) => board.width,
            // A small board gets a margin, which leaves room for a panel under it.
            whole => (whole / 3).min(3 * board.height).max(board.width + 1).max(NARROWEST_EXTRA),
        };
        let mut column = Column::new(Rect { width: wanted.min(width).max(board.width), ..area });
        column.push(Slot::Panel(PanelId::Board), board.height, 1);
        column
    }

    fn side_columns(&self, side: Rect, code: Size, stack: Size, mask: Size) -> Vec<Column> {
        let Contents { scene, theme, .. } = self.contents;
        if side.height < code.height + mask.height.min(7) + 2 {
            let row_width =
                (self.mask(side.width, side.height, 1).width + stack.width + 2).max(code.width);
            if side.width < row_width + code.width {
                return vec![self.mask_beside_stack(side, code, stack)];
            }
            let mut listing = Column::new(Rect { width: code.width, ..right_of(side, row_width) });
            listing.push(Slot::Panel(PanelId::Code), code.height, 1);
            let row = self.mask_beside_stack(Rect { width: row_width, ..side }, Size::ZERO, stack);
            let rest = Column::new(right_of(side, row_width + code.width));
            if rest.area.width < NARROWEST_EXTRA {
                listing.area.width += rest.area.width;
            }
            return vec![row, listing, rest];
        }
        let stack_room = self
            .inner(side.width.saturating_sub(code.width + 1).min(side.width * 2 / 5), side.height);
        let tall_stack = self.outer(stack::size_with_saved(&scene.stack, stack_room, *theme));
        if side.width <= code.width + tall_stack.width {
            return vec![self.mask_beside_stack(side, code, stack)];
        }
        let stack_width = (tall_stack.width + 1).max(NARROWEST_EXTRA.min(side.width - code.width));
        let spare = side.width - stack_width;
        let wanted = self
            .mask(spare.saturating_sub(THIRD_COLUMN), side.height / 2, 3)
            .width
            .max(code.width + 2);
        let third =
            if spare >= wanted + THIRD_COLUMN { (spare - wanted).min(spare * 11 / 20) } else { 0 };
        let mut second = Column::new(Rect { width: stack_width, ..right_of(side, spare - third) });
        second.push(Slot::Panel(PanelId::Stack), tall_stack.height, 1);
        let first = self.mask_over_code(Rect { width: spare - third, ..side }, code.height);
        vec![first, second, Column::new(right_of(side, side.width - third))]
    }

    fn mask_over_code(&self, area: Rect, code_height: u16) -> Column {
        let mut column = self.column(area);
        let room = column.spare().saturating_sub(code_height);
        // The mask grows only where that still leaves the tree its place.
        let roomy = self.mask(area.width, room.saturating_sub(ROOMY_TREE).min(area.height / 2), 3);
        let compact = self.mask(area.width, room, 1);
        column.push(Slot::Panel(PanelId::Mask), roomy.height.max(compact.height), 1);
        column.push(Slot::Panel(PanelId::Code), code_height, 0);
        column
    }

    fn mask_beside_stack(&self, area: Rect, code: Size, stack: Size) -> Column {
        let mut column = self.column(area);
        // Under a note, the mask and the stack come before the code.
        let least_row = match self.contents.note {
            Some(_) => self
                .mask(area.width.saturating_sub(stack.width), area.height, 1)
                .height
                .max(stack.height.min(11)),
            None => self.border.height + 5,
        };
        let code_height = if area.width >= code.width && column.spare() >= least_row + code.height {
            code.height
        } else {
            0
        };
        let room = column.spare() - code_height;
        let mask = self.mask(area.width.saturating_sub(stack.width), room, 1);
        let has_mask = area.width >= stack.width + self.border.width + 10;
        let slot = Slot::Panel(if has_mask { PanelId::Mask } else { PanelId::Stack });
        if room > self.border.height + 1 {
            column.push(slot, mask.height.max(stack.height.min(20)).min(room), 1);
            let stack_width = stack.width + area.width.saturating_sub(mask.width + stack.width) / 2;
            if let Some(row) = column.rows.last_mut().filter(|_| has_mask) {
                row.beside = Some(stack_width);
            }
        }
        column.push(Slot::Panel(PanelId::Code), code_height, 0);
        column
    }

    fn add_extras(&self, columns: &mut [Column]) {
        let mut extras = EXTRAS;
        let places =
            columns.iter().filter(|column| column.spare() >= EXTRAS[1].1 + self.border.height);
        if self.contents.lists_solutions && places.count() < 2 {
            extras.swap(0, 1);
        }
        for (panel, least, usual) in extras {
            let has_room = |column: &&mut Column| {
                column.area.width >= NARROWEST_EXTRA && column.spare() >= least + self.border.height
            };
            // Room that nothing would grow into counts for more than room to be shared.
            let appeal = |column: &&mut Column| {
                let sharers = column.rows.iter().filter(|row| row.slot.is_extra()).count() as u32;
                u32::from(column.spare()) * u32::from(column.area.width) / (1 + 3 * sharers)
            };
            if let Some(column) = columns.iter_mut().filter(has_room).max_by_key(appeal) {
                column
                    .rows
                    .iter_mut()
                    .filter(|row| !row.slot.is_extra())
                    .for_each(|row| row.growth = 0);
                column.push(
                    Slot::Panel(panel),
                    usual + self.border.height,
                    if panel == PanelId::Tree { 2 } else { 1 },
                );
            }
        }
    }
}

impl Slot {
    fn is_extra(self) -> bool {
        EXTRAS.iter().any(|&(panel, ..)| self == Self::Panel(panel))
    }
}

/// What is left of `area` to the right of its first columns.
fn right_of(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    Rect { x: area.x + columns, width: area.width - columns, ..area }
}

impl Column {
    fn new(area: Rect) -> Self {
        Self { area, rows: Vec::new() }
    }

    /// The column with no spare rows, and those rows.
    fn split_below(mut self) -> (Self, Rect) {
        let rest = canvas::below(self.area, self.area.height - self.spare());
        self.area.height -= rest.height;
        (self, rest)
    }

    fn spare(&self) -> u16 {
        self.area.height - self.rows.iter().map(|row| row.height).sum::<u16>()
    }

    /// Adds a row as high as asked, or as there is room for.
    fn push(&mut self, slot: Slot, height: u16, growth: u16) {
        let height = height.min(self.spare());
        if height > 0 {
            self.rows.push(Row { slot, beside: None, height, growth });
        }
    }

    fn holds(&self, panel: PanelId) -> bool {
        self.rows.iter().any(|row| {
            row.slot == Slot::Panel(panel) || panel == PanelId::Stack && row.beside.is_some()
        })
    }

    fn place(&self) -> Vec<(Slot, Rect)> {
        let (mut spare, mut shares) =
            (self.spare(), self.rows.iter().map(|row| row.growth).sum::<u16>());
        let (mut placed, mut y) = (Vec::new(), self.area.y);
        for row in &self.rows {
            let extra = (spare * row.growth).checked_div(shares).unwrap_or(spare);
            (spare, shares) = (spare - extra, shares - row.growth);
            let area = Rect { y, height: row.height + extra, ..self.area };
            let width = area.width - row.beside.unwrap_or(0);
            placed.push((row.slot, Rect { width, ..area }));
            if let Some(stack_width) = row.beside {
                placed.push((
                    Slot::Panel(PanelId::Stack),
                    Rect { x: area.x + width, width: stack_width, ..area },
                ));
            }
            y = area.bottom();
        }
        placed
    }
}
