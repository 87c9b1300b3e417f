//! From a path to its text.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::ReadError;

const MIB: u64 = 1 << 20;

/// The size of the largest file that is read.
pub const MAX_BYTES: u64 = 16 * MIB;

#[derive(Debug, thiserror::Error)]
pub(super) enum Fault {
    #[error("there is no such file; check its name and its folder")]
    Missing,
    #[error("this is a directory; name a file inside it")]
    Directory,
    #[error("you may not read this file; check its permissions")]
    Forbidden,
    #[error("the file is larger than the limit of {} MiB; use a smaller one", MAX_BYTES / MIB)]
    TooLarge,
    #[error("the file cannot be read: {0}")]
    Unreadable(io::Error),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound | ErrorKind::NotADirectory => Self::Missing,
            ErrorKind::PermissionDenied => Self::Forbidden,
            _ => Self::Unreadable(error),
        }
    }
}

/// The text of a file, or of standard input for `-`: UTF-8, or what its byte-order mark says.
pub fn load(path: &Path) -> Result<String, ReadError> {
    let text = if path == Path::new("-") {
        text_of(io::stdin().lock())
    } else if path.is_dir() {
        Err(Fault::Directory)
    } else {
        File::open(path).map_err(Fault::from).and_then(text_of)
    };
    text.map_err(ReadError::whole_file)
}

fn text_of(source: impl Read) -> Result<String, Fault> {
    // A pipe has no length to ask for, so one byte past the limit is the evidence.
    let mut bytes = Vec::new();
    source.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(Fault::TooLarge);
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

#[cfg(test)]
mod tests {
    use super::super::testing::assert_refused;
    use super::*;

    #[test]
    fn a_byte_order_mark_chooses_the_encoding() {
        for bytes in
            [&b"\xc3\xa9"[..], b"\xef\xbb\xbf\xc3\xa9", b"\xff\xfe\xe9\0", b"\xfe\xff\0\xe9"]
        {
            assert_eq!(text_of(bytes).unwrap(), "é");
        }
    }

    #[test]
    fn an_endless_stream_is_refused() {
        assert!(matches!(text_of(io::repeat(b'#')), Err(Fault::TooLarge)));
        assert!(text_of(io::repeat(b'#').take(MAX_BYTES)).is_ok());
    }

    #[test]
    fn paths_that_are_not_files_are_explained() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
        assert!(load(&folder.join("Cargo.toml")).is_ok());
        assert_refused(load(folder), "this is a directory");
        assert_refused(load(&folder.join("absent.txt")), "no such file");
    }

    #[test]
    fn other_failures_keep_their_cause() {
        let message = |kind: ErrorKind| Fault::from(io::Error::from(kind)).to_string();
        assert!(message(ErrorKind::PermissionDenied).contains("permissions"));
        assert!(message(ErrorKind::TimedOut).contains("timed out"));
    }
}
