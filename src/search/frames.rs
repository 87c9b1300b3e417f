//! The stepper's frames. A maze's stack can hold a million, so all but the latest are packed, and
//! shared between copies.

use std::sync::Arc;

use super::Count;
use crate::leb128;

const BLOCK: usize = 256;

/// The counters when a choice was pushed, from which its subtree is sized when it is popped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub step: Count,
    pub placements: Count,
    pub solutions: Count,
}

#[derive(Clone, Default)]
pub struct Frames {
    blocks: Vec<Arc<Block>>,
    latest: Vec<Frame>,
}

/// Frames as their gaps to the one before.
struct Block(Box<[u8]>);

impl Block {
    fn of(frames: &[Frame]) -> Self {
        let (mut bytes, mut before) = (Vec::with_capacity(8 * BLOCK), [0; 3]);
        for own in frames {
            let fields = [own.step, own.placements, own.solutions];
            for (field, before) in fields.into_iter().zip(&mut before) {
                leb128::write(field - std::mem::replace(before, field), &mut bytes);
            }
        }
        Self(bytes.as_slice().into())
    }

    fn frames(&self) -> impl Iterator<Item = Frame> {
        let (mut bytes, mut fields) = (self.0.iter().copied(), [0; 3]);
        std::iter::from_fn(move || {
            for field in &mut fields {
                *field += leb128::read(&mut bytes)?;
            }
            let [step, placements, solutions] = fields;
            Some(Frame { step, placements, solutions })
        })
    }
}

impl Frames {
    #[inline]
    pub fn push(&mut self, frame: Frame) {
        if self.latest.len() == 2 * BLOCK {
            self.pack();
        }
        self.latest.push(frame);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Frame> {
        self.latest.pop().or_else(|| self.unpack())
    }

    #[cold]
    fn pack(&mut self) {
        self.blocks.push(Arc::new(Block::of(self.latest.drain(..BLOCK).as_slice())));
    }

    #[cold]
    fn unpack(&mut self) -> Option<Frame> {
        let block = self.blocks.pop()?;
        self.latest.extend(block.frames());
        self.latest.pop()
    }

    pub fn get(&self, index: usize) -> Option<Frame> {
        match self.blocks.get(index / BLOCK) {
            Some(block) => block.frames().nth(index % BLOCK),
            None => self.latest.get(index - self.blocks.len() * BLOCK).copied(),
        }
    }

    /// What a copy takes for itself.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.blocks[..]) + size_of_val(&self.latest[..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_frames_come_back_whatever_their_gaps() {
        let frame = |index: Count| Frame {
            step: index.pow(11),
            placements: index * 127,
            solutions: index / 3,
        };
        let mut frames = Frames::default();
        (0..2000).for_each(|index| frames.push(frame(index)));
        assert!((0..2000).all(|index| frames.get(index) == Some(frame(index as Count))));
        assert!(std::iter::from_fn(|| frames.pop()).eq((0..2000).rev().map(frame)));
    }
}
