//! What the environment says that the terminal can show.

use crate::app::{Colors, Look, ThemeName};

fn variable(name: &str) -> String {
    std::env::var(name).unwrap_or_default()
}

/// Whether the terminal knows only ASCII and the basic colors.
pub fn is_console() -> bool {
    let name = variable("TERM");
    name == "linux" || name == "ansi" || name.starts_with("vt") && !name.starts_with("vte")
}

/// The look that suits this terminal, before it has been asked for its background.
pub fn look() -> Look {
    let is_console = is_console();
    let has_true_color = matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit")
        || !variable("WT_SESSION").is_empty();
    Look {
        chosen: None,
        native: if variable("NO_COLOR").is_empty() { ThemeName::Dark } else { ThemeName::Mono },
        colors: match (is_console, has_true_color) {
            (true, _) => Colors::Basic,
            (false, true) => Colors::True,
            (false, false) => Colors::Palette256,
        },
        ascii: is_console,
    }
}
