//! Telling keys from the escape sequences that crossterm reads as keys.
//!
//! It reads the answer about the background, `ESC ] 11;rgb:… ESC \`, as Alt-], some characters and
//! Alt-\. And where a slow link delivers an `ESC` by itself, it reads the rest of that sequence as
//! characters: Page Down would type the 6 that jumps to 60%.

use crossterm::event::KeyCode::{Char, Esc};
use crossterm::event::{Event, KeyModifiers};

use super::background;
use crate::app::ThemeName;

#[derive(Debug, PartialEq, Eq)]
pub enum Sifted {
    /// What the user did.
    Genuine,
    /// A part of a sequence.
    Piece,
    /// The last part of the answer about the background.
    Answer(ThemeName),
}

/// Where in a sequence the last key stood.
#[derive(Default)]
pub enum Sieve {
    #[default]
    Outside,
    AfterEscape,
    InControlSequence,
    InAnswer(String),
}

impl Sieve {
    pub fn sift(&mut self, event: &Event) -> Sifted {
        // The Windows console hands over whole keys.
        let (Event::Key(key), true) = (event, cfg!(unix)) else {
            return Sifted::Genuine;
        };
        let is_plain = (key.modifiers - KeyModifiers::SHIFT).is_empty();
        let (next, sifted) = match (std::mem::take(self), key.code, key.modifiers) {
            (_, Char(']'), KeyModifiers::ALT) | (Self::AfterEscape, Char(']'), _) => {
                (Self::InAnswer(String::new()), Sifted::Piece)
            }
            (Self::InAnswer(answer), Char('\\'), KeyModifiers::ALT)
            | (Self::InAnswer(answer), Char('g'), KeyModifiers::CONTROL)
            | (Self::InAnswer(answer), Esc, _) => {
                let theme = background::theme_for(&answer);
                (Self::Outside, theme.map_or(Sifted::Piece, Sifted::Answer))
            }
            (Self::InAnswer(mut answer), Char(character), _) if is_plain => {
                answer.push(character);
                if background::may_be_answer(&answer) {
                    (Self::InAnswer(answer), Sifted::Piece)
                } else {
                    (Self::Outside, Sifted::Genuine)
                }
            }
            (Self::AfterEscape, Char('['), _)
            | (Self::InControlSequence, Char('0'..='9' | ';' | '<'), _) => {
                (Self::InControlSequence, Sifted::Piece)
            }
            // These end the sequences of keys and of the mouse.
            (Self::InControlSequence, Char('A'..='Z' | 'm' | '~'), _) => {
                (Self::Outside, Sifted::Piece)
            }
            (_, Esc, _) => (Self::AfterEscape, Sifted::Genuine),
            _ => (Self::Outside, Sifted::Genuine),
        };
        *self = next;
        sifted
    }
}
