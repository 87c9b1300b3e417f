//! What /proc says about a process that a test has started.

use std::fs;
use std::path::Path;

use rustix::process::{Pid, Signal, kill_process};

#[derive(Clone, Copy)]
pub struct Process(pub u32);

impl Process {
    pub fn signal(self, signal: Signal) {
        kill_process(Pid::from_raw(self.0 as i32).unwrap(), signal).unwrap();
    }

    /// The end of the chain of wrappers that starts here.
    pub fn innermost(self) -> Self {
        let children = fs::read_to_string(format!("/proc/{0}/task/{0}/children", self.0)).unwrap();
        let first = children.split_whitespace().next();
        first.map_or(self, |child| Self(child.parse().unwrap()).innermost())
    }

    pub fn is_stopped(self) -> bool {
        self.state() == Some('T')
    }

    pub fn has_ended(self) -> bool {
        matches!(self.state(), None | Some('Z'))
    }

    /// How often each thread has gone to sleep, if all are asleep now.
    pub fn sleeps(self) -> Option<Vec<String>> {
        let threads = fs::read_dir(format!("/proc/{}/task", self.0)).ok()?;
        threads
            .map(|thread| {
                let thread = thread.ok()?.path();
                let is_asleep = status(&thread, "State:")?.starts_with('S');
                status(&thread, "voluntary_ctxt_switches:").filter(|_| is_asleep)
            })
            .collect()
    }

    fn state(self) -> Option<char> {
        let folder = format!("/proc/{}", self.0);
        status(Path::new(&folder), "State:")?.chars().next()
    }
}

fn status(folder: &Path, field: &str) -> Option<String> {
    let text = fs::read_to_string(folder.join("status")).ok()?;
    let value = text.lines().find_map(|line| line.strip_prefix(field))?;
    Some(value.trim().to_owned())
}
