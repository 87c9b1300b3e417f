//! The panels of the screen, as keys, lessons and exports name them.

use serde::{Deserialize, Serialize};

/// A panel of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum PanelId {
    /// The board
    Board,
    /// The attack mask, or its counterpart
    Mask,
    /// The stack
    Stack,
    /// The program
    Code,
    /// The search tree
    Tree,
    /// The placements at each depth
    Profile,
    /// The solutions so far
    Solutions,
}
