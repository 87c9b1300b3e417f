//! Asking the terminal whether it is light or dark.
//!
//! The answer is picked out of the stream of keys. A blocking query would hold up the first frame
//! and swallow early keys on a terminal that is silent, and a late answer would be read as keys.

use std::io::{self, Write};

use crossterm::event::{Event, KeyCode, KeyModifiers};

use crate::app::ThemeName;

const QUERY: &[u8] = b"\x1b]11;?\x1b\\";
const ANSWER_START: &str = "11;rgb";
const LONGEST_ANSWER: usize = 32;

/// Sends the question, and says whether an answer may come. The Windows console passes none on.
pub fn ask() -> bool {
    let mut out = io::stdout();
    let is_console = std::env::var_os("TERM").is_some_and(|name| name == "linux");
    cfg!(unix) && !is_console && out.write_all(QUERY).and_then(|()| out.flush()).is_ok()
}

#[derive(Debug, PartialEq, Eq)]
pub enum Heard {
    Other,
    Piece,
    Answer(ThemeName),
}

/// Crossterm reads `ESC ] 11;rgb:RRRR/GGGG/BBBB ESC \` as Alt-], some characters, and Alt-\.
#[derive(Default)]
pub struct Listener {
    answer: Option<String>,
}

impl Listener {
    pub fn hear(&mut self, event: &Event) -> Heard {
        let Event::Key(key) = event else {
            return Heard::Other;
        };
        match (self.answer.take(), key.code, key.modifiers) {
            (_, KeyCode::Char(']'), KeyModifiers::ALT) => self.answer = Some(String::new()),
            (Some(answer), KeyCode::Char('\\'), KeyModifiers::ALT)
            | (Some(answer), KeyCode::Char('g'), KeyModifiers::CONTROL) => {
                return theme_for(&answer).map_or(Heard::Piece, Heard::Answer);
            }
            (Some(mut answer), KeyCode::Char(character), _) => {
                answer.push(character);
                let is_answer =
                    ANSWER_START.starts_with(&answer) || answer.starts_with(ANSWER_START);
                if !is_answer || answer.len() > LONGEST_ANSWER {
                    return Heard::Other;
                }
                self.answer = Some(answer);
            }
            _ => return Heard::Other,
        }
        Heard::Piece
    }
}

fn theme_for(answer: &str) -> Option<ThemeName> {
    let channels = answer.split_once(':')?.1.split('/');
    let leading_digit = |channel: &str| channel.chars().next()?.to_digit(16);
    let weighted = channels
        .zip([3, 6, 1])
        .map(|(channel, weight)| Some(leading_digit(channel)? * weight));
    Some(if weighted.sum::<Option<u32>>()? >= 80 {
        ThemeName::Light
    } else {
        ThemeName::Dark
    })
}
