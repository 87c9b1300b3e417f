//! The search tree of any cursor, as plain data for the screen and for figures.

mod close_up;
mod explorer;
mod layout;
mod nodes;
mod overview;

pub use close_up::{LONGEST_PAGE, Room, close_up};
pub use explorer::{Explorer, Request};
pub use layout::{Item, Layout, Part, Selection};
pub use nodes::{Node, Tree};
pub use overview::{Column, Overview};
