//! Frames as an animated GIF, in which each image paints only what changed.

use std::collections::BTreeSet;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use ::gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect, Size};

use super::color::Paper;
use super::lzw::Compressor;
use super::palette::{Palette, TRANSPARENT};
use super::shape::CellSize;
use super::stencil::{Stencil, Stencils};
use super::tile::{self, Tile};
use super::{Film, grid};

/// The pixels that a cell of the screen becomes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Resolution {
    Low,
    Medium,
    High,
}

impl Resolution {
    pub(super) fn cell(self) -> CellSize {
        match self {
            Self::Low => CellSize::SMALL,
            Self::Medium => CellSize::SCREEN,
            Self::High => CellSize::SLIDE,
        }
    }

    /// Each further shade at the edge of a letter costs bytes in every frame.
    pub(super) fn edge_steps(self) -> u8 {
        if self == Self::Low { 2 } else { 4 }
    }
}

/// All that the edge steps and the shaded blocks come to.
const COVERAGES: [u8; 5] = [0, 64, 128, 191, 255];

/// In centiseconds. Browsers stretch anything shorter to a tenth of a second.
const SHORTEST_DELAY: u16 = 2;

/// Starts a GIF that loops for ever.
///
/// It keeps time: where frames come faster than 50 a second, some are left out. The last never is.
pub fn gif<'a>(
    out: impl Write + 'a,
    size: Size,
    paper: Paper,
    resolution: Resolution,
) -> io::Result<Box<dyn Film + 'a>> {
    grid::check(size)?;
    let cell = resolution.cell();
    let (width, height) = in_pixels(cell, size.width, size.height);
    let mut encoder =
        Encoder::new(BufWriter::new(out), width, height, &paper.background).map_err(into_io)?;
    encoder.set_repeat(Repeat::Infinite).map_err(into_io)?;
    Ok(Box::new(Gif {
        encoder,
        size,
        paper,
        cell,
        stencils: Stencils::new(cell, resolution.edge_steps()),
        compressor: Compressor::new(),
        written: Vec::new(),
        waiting: tile::tiles(&Buffer::default(), size, paper),
        clock: Duration::ZERO,
        centiseconds_written: 0,
    }))
}

struct Gif<W: Write> {
    encoder: Encoder<BufWriter<W>>,
    size: Size,
    paper: Paper,
    cell: CellSize,
    stencils: Stencils,
    compressor: Compressor,
    /// What the images so far add up to. Empty before the first.
    written: Vec<Tile>,
    /// The latest frame. Its delay is not known until a different one comes.
    waiting: Vec<Tile>,
    clock: Duration,
    centiseconds_written: u128,
}

impl<W: Write> Film for Gif<W> {
    fn frame(&mut self, frame: &Buffer, shown_for: Duration) -> io::Result<()> {
        let tiles = tile::tiles(frame, self.size, self.paper);
        if tiles != self.waiting && self.delay_owed() >= SHORTEST_DELAY {
            self.write_waiting()?;
        }
        self.waiting = tiles;
        self.clock = self.clock.saturating_add(shown_for);
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<()> {
        self.write_waiting()?;
        self.encoder.into_inner().map_err(into_io)?.flush()
    }
}

impl<W: Write> Gif<W> {
    /// Rounding the clock, and not each delay, keeps errors from adding up.
    fn centiseconds(&self) -> u128 {
        (self.clock.as_millis() + 5) / 10
    }

    fn delay_owed(&self) -> u16 {
        u16::try_from(self.centiseconds() - self.centiseconds_written).unwrap_or(u16::MAX)
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let mut image = image(&self.changes(), self.cell, &mut self.compressor);
        image.delay = self.delay_owed().max(SHORTEST_DELAY);
        self.centiseconds_written = self.centiseconds();
        self.written.clone_from(&self.waiting);
        self.encoder.write_lzw_pre_encoded_frame(&image).map_err(into_io)
    }

    fn changes(&mut self) -> Vec<Change> {
        let positions = Rect::from((Position::ORIGIN, self.size)).positions();
        let mut changes = Vec::new();
        for (index, (&tile, position)) in self.waiting.iter().zip(positions).enumerate() {
            let old = self.written.get(index).copied();
            if old != Some(tile) {
                let mut print = |tile: Tile| Print { tile, stencil: self.stencils.get(tile.mark) };
                changes.push(Change { position, old: old.map(&mut print), new: print(tile) });
            }
        }
        changes
    }
}

/// A cell to repaint.
struct Change {
    position: Position,
    old: Option<Print>,
    new: Print,
}

/// A tile in pixels.
struct Print {
    tile: Tile,
    stencil: Stencil,
}

impl Print {
    fn coverages(&self) -> impl Iterator<Item = u8> {
        COVERAGES.into_iter().filter(|coverage| self.stencil.contains(coverage))
    }

    /// The index of each pixel's color, where the palette has that.
    fn pixels(&self, palette: &Palette) -> Vec<u8> {
        let indexes = COVERAGES.map(|coverage| palette.index(self.tile.color(coverage)));
        self.stencil.iter().map(|&coverage| indexes[usize::from(coverage.div_ceil(64))]).collect()
    }
}

/// One image over all the changes. Several small ones would each need a delay, and so would tear.
fn image(changes: &[Change], cell: CellSize, compressor: &mut Compressor) -> Frame<'static> {
    let cells = changes.iter().map(|change| Rect::from((change.position, Size::new(1, 1))));
    // Even with nothing to paint, it takes an image to pass time.
    let bounds = cells.reduce(Rect::union).unwrap_or(Rect::new(0, 0, 1, 1));
    let (left, top) = in_pixels(cell, bounds.x, bounds.y);
    let (width, height) = in_pixels(cell, bounds.width, bounds.height);
    let palette = palette(changes);

    let (table, stride) = (palette.table(), usize::from(width));
    // The changed cells whole, and only their changed pixels.
    let [mut whole, mut sparse] = [(); 2].map(|()| vec![TRANSPARENT; stride * usize::from(height)]);
    for Change { position, old, new } in changes {
        let (x, y) = in_pixels(cell, position.x - bounds.x, position.y - bounds.y);
        let mut pixels = new.pixels(&palette);
        let paste = |pixels: &[u8], image: &mut [u8]| {
            let rows = image[usize::from(y) * stride + usize::from(x)..].chunks_mut(stride);
            rows.zip(pixels.chunks(cell.width as usize))
                .for_each(|(row, own)| row[..own.len()].copy_from_slice(own));
        };
        paste(&pixels, &mut whole);
        if let Some(old) = old.as_ref().filter(|_| palette.is_exact()) {
            for (pixel, old) in pixels.iter_mut().zip(old.pixels(&palette)) {
                *pixel = if *pixel == old { TRANSPARENT } else { *pixel };
            }
        }
        paste(&pixels, &mut sparse);
    }
    Frame {
        left,
        top,
        width,
        height,
        dispose: DisposalMethod::Keep,
        transparent: Some(TRANSPARENT),
        buffer: compressor.compress([&whole, &sparse], table.len() / 3).into(),
        palette: Some(table),
        ..Frame::default()
    }
}

/// If the colors run out, an error shows most in a ground and least in a soft edge.
fn palette(changes: &[Change]) -> Palette {
    let [mut grounds, mut inks, mut edges] = [const { BTreeSet::new() }; 3];
    for Change { new, .. } in changes {
        for coverage in new.coverages() {
            let group = match coverage {
                0 => &mut grounds,
                u8::MAX => &mut inks,
                _ => &mut edges,
            };
            group.insert(new.tile.color(coverage));
        }
    }
    Palette::new(&[grounds, inks, edges])
}

const fn in_pixels(cell: CellSize, columns: u16, rows: u16) -> (u16, u16) {
    (columns * cell.width as u16, rows * cell.height as u16)
}

/// Keeps the kind of a failed write, such as a full disk.
fn into_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}
