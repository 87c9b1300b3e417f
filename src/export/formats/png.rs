//! A frame as a PNG.

use std::io::{self, Write};

use ratatui::buffer::Buffer;

use super::color::Paper;
use super::shape::CellSize;
use super::stencil::Stencils;
use super::{grid, tile};

const CELL: CellSize = CellSize::SLIDE;

/// Writes the frame at 20×40 pixels a cell, which is sharp on a slide.
pub fn write_png(mut out: impl Write, frame: &Buffer, paper: Paper) -> io::Result<()> {
    let size = frame.area.as_size();
    grid::check(size)?;
    // Compressed in memory, because the png crate would lose the kind of a failed write.
    let mut compressed = Vec::new();
    let mut encoder = ::png::Encoder::new(
        &mut compressed,
        u32::from(size.width) * CELL.width,
        u32::from(size.height) * CELL.height,
    );
    encoder.set_color(::png::ColorType::Rgb);
    // Letters repeat exactly, and a filter would hide that from the compressor.
    encoder.set_filter(::png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;

    let mut stencils = Stencils::new(CELL, u8::MAX);
    let mut scanline = Vec::new();
    for row in tile::tiles(frame, size, paper).chunks(size.width.into()) {
        let row_stencils: Vec<_> = row.iter().map(|tile| stencils.get(tile.mark)).collect();
        for y in 0..CELL.height {
            scanline.clear();
            for (tile, stencil) in row.iter().zip(&row_stencils) {
                let line = &stencil[(y * CELL.width) as usize..][..CELL.width as usize];
                scanline.extend(line.iter().map(|&coverage| tile.color(coverage)));
            }
            stream.write_all(scanline.as_flattened())?;
        }
    }
    stream.finish()?;
    writer.finish()?;
    out.write_all(&compressed)?;
    out.flush()
}
