//! Turns rendered frames into PNG, SVG, GIF, asciicast and HTML, with no terminal and no system font.
//!
//! ```text
//! Buffer → grid ┬→ tile → figure (blocks, lines, font) ┬→ stencil → png, gif
//!               └→ asciicast                           ├→ svg
//!                                                      └→ tile_set → reel → html
//! ```
//!
//! Every encoder buffers and flushes its own output, and refuses a picture that has no cells.

mod asciicast;
mod blocks;
mod color;
mod figure;
mod font;
mod gif;
mod grid;
mod html;
mod lines;
mod lzw;
mod palette;
mod png;
mod reel;
mod shape;
mod stencil;
mod svg;
#[cfg(test)]
mod tests;
mod tile;
mod tile_set;

use std::io;
use std::time::Duration;

use ratatui::buffer::Buffer;

pub use self::asciicast::asciicast;
pub use self::color::Paper;
pub use self::figure::can_draw;
pub use self::font::notice as font_notice;
pub use self::gif::{Resolution, gif};
pub use self::png::write_png;
pub use self::svg::write_svg;
pub(super) use self::{color::hex, font::letter_outline, svg::escaped};
pub(super) use self::{color::resolve, html::write_html, reel::Reel, tile_set::TileSet};

/// An animation that is written as its frames arrive.
pub trait Film {
    /// Appends a frame, cropped or padded to the size of the film.
    fn frame(&mut self, frame: &Buffer, shown_for: Duration) -> io::Result<()>;

    /// Writes what was held back, and flushes. The file is incomplete without this.
    fn finish(self: Box<Self>) -> io::Result<()>;
}
