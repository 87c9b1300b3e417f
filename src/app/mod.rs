//! The state of the program on screen, and how keys and time change it.
//!
//! An [`App`] is a [`Session`], which holds the searches and the settings, and a [`Mode`], to which
//! the keys are addressed. Time is an input: `now` is whatever the caller says, so tests and exports
//! run on their own clock. Only the length of a slice of work is real time.

mod action;
mod animation;
mod history;
pub mod keys;
pub mod modes;
mod panels;
mod playback;
mod player;
mod session;
mod settings;
mod state;

pub use action::Action;
pub use animation::{Animation, Motion};
pub use history::{History, Place};
pub use panels::{Panels, TreeView, TreeZoom};
pub use playback::{Lane, Playback};
pub use player::Player;
pub use session::{Fitted, Medium, Pointer, Request, Session};
pub use settings::{Colors, Look, Options, ThemeName};
pub use state::{App, Mode};

pub use crate::panel_id::PanelId;
pub use crate::speed::Speed;
pub use crate::timeline::Direction;
