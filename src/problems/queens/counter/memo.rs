//! A bounded record of the subtrees that were costly to count, or too large to try.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::board::{Board, MAX_SIZE};

/// At up to 32 counts an entry, this stays under 4 MB.
const CAPACITY: usize = 6_000;

/// A path from the root: each column plus one, then zeros. Mirror images share a key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key([u8; MAX_SIZE]);

impl Key {
    pub fn new(board: &Board, columns: &[u8]) -> Self {
        let (mut path, mut mirrored) = ([0; MAX_SIZE], [0; MAX_SIZE]);
        for (depth, &column) in columns.iter().enumerate() {
            path[depth] = column + 1;
            mirrored[depth] = board.size() as u8 - column;
        }
        Self(if board.is_blank() { path.min(mirrored) } else { path })
    }
}

/// What is known of a subtree.
#[derive(Clone)]
pub enum Entry {
    /// It can only be added up from its children.
    TooLarge,
    /// Its placements at each level.
    Counted(Vec<u128>),
}

#[derive(Default)]
pub struct Memo(HashMap<Key, Entry>);

impl Memo {
    pub fn get(&self, key: Key) -> Option<Entry> {
        self.0.get(&key).cloned()
    }

    pub fn insert(&mut self, key: Key, entry: Entry) {
        if self.0.len() >= CAPACITY {
            self.forget_smaller_half();
        }
        self.0.insert(key, entry);
    }

    fn forget_smaller_half(&mut self) {
        let nodes = |entry: &Entry| match entry {
            Entry::TooLarge => u128::MAX,
            Entry::Counted(counts) => counts.iter().sum(),
        };
        let mut entries: Vec<_> = self.0.drain().collect();
        entries.sort_by_cached_key(|(_, entry)| Reverse(nodes(entry)));
        self.0.extend(entries.into_iter().take(CAPACITY / 2));
    }
}

#[cfg(test)]
mod tests {
    use super::{Board, CAPACITY, Entry, Key, Memo};

    #[test]
    fn a_full_memo_forgets_the_smallest_subtrees() {
        let board = Board::new(32, &[(31, 0)]);
        let key = |n: usize| Key::new(&board, &[n % 32, n / 32 % 32, n / 1024].map(|c| c as u8));
        let mut memo = Memo::default();
        for n in 0..2 * CAPACITY {
            memo.insert(key(n), Entry::Counted(vec![(2 * CAPACITY - n) as u128]));
            assert!(memo.0.len() <= CAPACITY);
        }
        assert!(memo.get(key(0)).is_some());
        assert!(memo.get(key(CAPACITY - 1)).is_none());
    }
}
