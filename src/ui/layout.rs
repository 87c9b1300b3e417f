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
const NARROWEST_EXTRA: u16 = 32;
const ROOMY_TREE: u16 = 19;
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
                let side = columns.drain(1..).map(|column| column.area).reduce(Rect::union);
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
        let mut column = Column { area, rows: Vec::new() };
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
        let Contents { scene, theme, .. } = self.contents;
        let (code, stack) = (self.outer(self.contents.code), self.outer(stack::size(&scene.stack)));
        let row_height = area.height.saturating_sub(code.height).max(area.height / 2).min(19);
        let mask = self.mask(WIDEST_COMPACT_MASK + self.border.width, row_height, 1);
        let least_side = match code.width.max(mask.width + stack.width) {
            _ if area.width < 76 => stack.width.max(area.width / 2 - 1),
            side => side.min(code.width.max(area.width * 11 / 20 - 1)),
        };
        let room = self.inner(area.width.saturating_sub(least_side), area.height);
        let board =
            self.outer(picture::size_within(&scene.board.picture, room, LARGEST_SCALE, *theme));
        // A small board gets a margin, as far as the side can spare it.
        let margin =
            if has_borders(area) { (area.width / 3).max(board.width + 1) } else { board.width };
        let board_width = margin.min(room.width + self.border.width).max(board.width);
        let mut left = Column { area: Rect { width: board_width, ..area }, rows: Vec::new() };
        left.push(Slot::Panel(PanelId::Board), board.height, 1);

        let side =
            Rect { x: area.x + board_width, width: area.width.saturating_sub(board_width), ..area };
        let tall_stack = self.outer(stack::size_with_saved(&scene.stack, *theme));
        let stack_width = tall_stack.width + 1;
        let mut columns = vec![left];
        if side.width >= code.width + stack_width && has_borders(area) {
            let stack_width = stack_width.max(NARROWEST_EXTRA.min(side.width - code.width));
            let spare = side.width - stack_width;
            let third = if spare > code.width + THIRD_COLUMN {
                (spare - code.width - 2).min(spare * 11 / 20)
            } else {
                0
            };
            let first = Rect { width: spare - third, ..side };
            let mut second = Column {
                area: Rect { x: first.right(), width: stack_width, ..side },
                rows: Vec::new(),
            };
            second.push(Slot::Panel(PanelId::Stack), tall_stack.height, 1);
            columns.extend([self.mask_over_code(first, code.height), second]);
            if third > 0 {
                columns.push(Column {
                    area: Rect { x: side.right() - third, width: third, ..side },
                    rows: Vec::new(),
                });
            }
        } else {
            columns.push(self.mask_beside_stack(side, code, stack));
        }
        if has_borders(area) {
            self.add_extras(&mut columns);
        }
        columns
    }

    fn mask_over_code(&self, area: Rect, code_height: u16) -> Column {
        let mut column = self.column(area);
        let room = column.spare().saturating_sub(code_height);
        // The mask grows to the second scale only where that still leaves the tree its place.
        let roomy = self.mask(area.width, room.saturating_sub(ROOMY_TREE), 2);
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
        // Where there is no room for the tree as well, a list of solutions says more.
        let roomy = columns.iter().filter(|column| column.spare() >= 6).count() > 1;
        if !roomy && columns[0].spare() >= 6 {
            extras.swap(0, 1);
        }
        for (panel, least, usual) in extras {
            let has_room = |column: &&mut Column| {
                column.area.width >= NARROWEST_EXTRA.min(30)
                    && column.spare() >= least + self.border.height
            };
            let roomiest = columns
                .iter_mut()
                .filter(has_room)
                .max_by_key(|column| u32::from(column.spare()) * u32::from(column.area.width));
            if let Some(column) = roomiest {
                for row in column.rows.iter_mut().filter(|row| {
                    !matches!(
                        row.slot,
                        Slot::Panel(PanelId::Tree | PanelId::Solutions | PanelId::Profile)
                    )
                }) {
                    row.growth = 0;
                }
                column.push(
                    Slot::Panel(panel),
                    usual + self.border.height,
                    if panel == PanelId::Profile { 1 } else { 2 },
                );
            }
        }
    }
}

impl Column {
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
