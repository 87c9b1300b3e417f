//! The frames of a page, packed so that any one of them can be read without the others.
//!
//! A frame is cut into strips of a few cells. The history of each place is stored by itself: the
//! strips that ever stand there, and the frames at which they change. A search repeats itself, so
//! these histories compress far better than frames in their order.

use indexmap::IndexSet;
use ratatui::buffer::Buffer;
use ratatui::layout::Size;

use super::tile_set::TileSet;
use crate::leb128;

/// The cells of a strip. The last one of a row may have fewer.
pub const STRIP: usize = 8;

pub struct Reel {
    pub size: Size,
    places: Vec<History>,
    frames: usize,
    /// The last frame, in each theme.
    last: Vec<Buffer>,
}

#[derive(Clone, Default)]
struct History {
    strips: IndexSet<Box<[usize]>>,
    /// Pairs of a frame and the strip that stands from it on.
    changes: Vec<[u32; 2]>,
}

impl Reel {
    pub fn new(size: Size) -> Self {
        let places = usize::from(size.width).div_ceil(STRIP) * usize::from(size.height);
        Self { size, places: vec![History::default(); places], frames: 0, last: Vec::new() }
    }

    pub fn frames(&self) -> usize {
        self.frames
    }

    /// Appends a frame, given once in each theme of `tiles`.
    pub fn add(&mut self, themed: Vec<Buffer>, tiles: &mut TileSet) {
        let width = usize::from(self.size.width);
        for (y, places) in self.places.chunks_mut(width.div_ceil(STRIP)).enumerate() {
            let row = y * width..(y + 1) * width;
            let rows: Vec<_> = themed.iter().map(|frame| &frame.content[row.clone()]).collect();
            if self.last.iter().map(|frame| &frame.content[row.clone()]).eq(rows.iter().copied()) {
                continue;
            }
            for (place, strip) in places.iter_mut().zip(tiles.numbers(&rows).chunks(STRIP)) {
                place.show(strip, self.frames);
            }
        }
        self.last = themed;
        self.frames += 1;
    }

    /// For each place: the number of its strips and their tiles, then the number of its changes,
    /// each as the frames since the one before and the new strip. All numbers are LEB128.
    pub fn bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut put = |number: usize| leb128::write(number as u128, &mut bytes);
        for History { strips, changes } in &self.places {
            put(strips.len());
            strips.iter().flatten().for_each(|&tile| put(tile));
            put(changes.len());
            let mut before = 0;
            for &[frame, strip] in changes {
                put((frame - before) as usize);
                put(strip as usize);
                before = frame;
            }
        }
        bytes
    }
}

impl History {
    fn show(&mut self, tiles: &[usize], frame: usize) {
        if self.changes.last().is_some_and(|&[_, last]| *self.strips[last as usize] == *tiles) {
            return;
        }
        let known = self.strips.get_index_of(tiles);
        let strip = known.unwrap_or_else(|| self.strips.insert_full(tiles.into()).0);
        self.changes.push([frame as u32, strip as u32]);
    }
}
