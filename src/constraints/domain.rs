//! The values that a variable has left, by their places among those that it was declared with.

use std::ops::{BitAnd, BitOr, Sub};

use super::model::MOST_VALUES;

const WORDS: usize = MOST_VALUES / 64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Domain([u64; WORDS]);

impl Domain {
    #[inline]
    pub fn only(place: usize) -> Self {
        std::iter::once(place).collect()
    }

    /// The first `count` places.
    #[inline]
    pub fn below(count: usize) -> Self {
        Self(std::array::from_fn(|word| {
            !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32)
        }))
    }

    #[inline]
    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn has(self, place: usize) -> bool {
        self.0[place / 64] >> (place % 64) & 1 == 1
    }

    #[inline]
    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(word * 64 + self.0[word].trailing_zeros() as usize)
    }

    #[inline]
    pub fn last(self) -> Option<usize> {
        let word = self.0.iter().rposition(|&word| word != 0)?;
        Some(word * 64 + self.0[word].ilog2() as usize)
    }

    /// Ascending.
    #[inline]
    pub fn places(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            self.first().inspect(|place| self.0[place / 64] ^= 1 << (place % 64))
        })
    }
}

impl FromIterator<usize> for Domain {
    #[inline]
    fn from_iter<I: IntoIterator<Item = usize>>(places: I) -> Self {
        places.into_iter().fold(Self::default(), |mut domain, place| {
            domain.0[place / 64] |= 1 << (place % 64);
            domain
        })
    }
}

impl BitAnd for Domain {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for Domain {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Sub for Domain {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}
