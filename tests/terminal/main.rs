//! The real program in a pseudo-terminal. Tests wait for conditions, and never measure time.

// The state of a process is read from /proc.
#![cfg(target_os = "linux")]

mod background;
mod drawing;
mod ending;
mod keys;
mod library;
mod looks;
mod mouse;
mod process;
mod pty;
mod seeking;
mod suspending;
mod verbs;
