//! Exports, and following a Python program.

use crate::feel::open;
use crate::stopwatch::{FOR_EVER, best_of, heading, row, seconds, shown, verb};

const QUEENS: &str = include_str!("../../assets/listings/queens-recursive.py");
/// 1,048,575 calls.
const BITS: &str = "def go(path):
    for bit in (0, 1) if len(path) < 19 else ():
        path.append(bit)
        go(path)
        path.pop()
go([])";

pub fn report() {
    let folder = tempfile::tempdir().expect("a folder");
    heading(&["job", "time", "size", "target"]);
    for (words, name, target) in [
        ("queens 8", "queens.gif", "2 s, 4 MB"),
        ("queens 8 --to end", "queens.html", "3 MB"),
        ("lesson recursion", "lesson.html", ""),
    ] {
        let path = folder.path().join(name);
        let time = best_of(2, || {
            verb(&format!("export {words} --force --output '{}'", path.display()), 1, FOR_EVER)
                .expect("it ends")
        });
        let megabytes = path.metadata().expect("it is written").len() as f64 / 1e6;
        row(&[
            &format!("`export {words} --output {name}`"),
            &shown(time),
            &format!("{megabytes:.2} MB"),
            target,
        ]);
    }
    let program = |name: &str, source: &str| {
        std::fs::write(folder.path().join(name), source).expect("the folder is writable");
        format!("program '{}'", folder.path().join(name).display())
    };
    let (queens, mut sessions) = (program("queens.py", QUEENS), Vec::new());
    let opening = best_of(3, || seconds(|| sessions.push(open(&queens, (100, 30)))));
    drop(sessions);
    row(&["a Python program for 8 queens opens", &shown(opening), "", "1 s"]);
    let mut session = open(&program("bits.py", BITS), (100, 30));
    let time = session.answer("\x1b[F", "Done");
    row(&[
        "a million calls are followed to their end",
        &shown(time),
        &session.peak_memory(),
        "256 MB",
    ]);
}
