//! What an export is asked to write.

use std::path::{Path, PathBuf};

use ratatui::layout::Size;

use super::Resolution;
use super::tree::growth::TreeOptions;
use crate::app::{Look, Options, PanelId, Speed};
use crate::catalog::NamedSearch;
use crate::lesson::Lesson;
use crate::search::Count;
use crate::timeline::Position;
use crate::whole_file::Existing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Gif,
    Cast,
    Page,
    Png,
    Svg,
    Dot,
    Tikz,
}

impl Format {
    /// The format that a file's extension names.
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "gif" => Some(Self::Gif),
            "cast" => Some(Self::Cast),
            "html" | "htm" => Some(Self::Page),
            "png" => Some(Self::Png),
            "svg" => Some(Self::Svg),
            "dot" | "gv" => Some(Self::Dot),
            "tex" => Some(Self::Tikz),
            _ => None,
        }
    }
}

/// What to write, and where.
pub struct Job {
    pub searches: Vec<NamedSearch>,
    /// For a page, a lesson to show in place of a range.
    pub lesson: Option<Lesson>,
    pub format: Format,
    pub output: PathBuf,
    pub existing: Existing,
    /// By default the start; for a figure of the tree, the end.
    pub from: Option<Position>,
    /// By default the next solution.
    pub to: Option<Position>,
    /// A film shows every so many steps.
    pub every: Count,
    pub speed: Speed,
    pub size: Size,
    /// Of a GIF. By default it goes by the length.
    pub resolution: Option<Resolution>,
    pub panel: Option<PanelId>,
    /// For a figure of the tree.
    pub tree: Option<TreeOptions>,
    pub look: Look,
    pub options: Options,
}
