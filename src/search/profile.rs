//! The placements at each depth.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Count;

const BLOCK: usize = 1024;

/// The placements at each depth reached, the root's 1 first.
///
/// Beyond the first thousand depths, they are held narrow and shared between copies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Profile {
    shallow: Vec<Count>,
    deep: Vec<Arc<[u8; BLOCK]>>,
    /// What did not fit the narrow numbers.
    carried: BTreeMap<usize, Count>,
    deep_depths: usize,
}

impl Default for Profile {
    fn default() -> Self {
        Self { shallow: vec![1], deep: Vec::new(), carried: BTreeMap::new(), deep_depths: 0 }
    }
}

impl Profile {
    /// `depth` is at most one beyond those reached.
    #[inline]
    pub(crate) fn add(&mut self, depth: usize, placements: Count) {
        match self.shallow.get_mut(depth) {
            Some(level) => *level += placements,
            None => self.add_below(depth, placements),
        }
    }

    #[inline(never)]
    fn add_below(&mut self, depth: usize, placements: Count) {
        let Some(index) = depth.checked_sub(BLOCK) else { return self.shallow.push(placements) };
        self.deep_depths = self.deep_depths.max(index + 1);
        self.deep.resize_with(self.deep_depths.div_ceil(BLOCK), || Arc::new([0; BLOCK]));
        let level = &mut Arc::make_mut(&mut self.deep[index / BLOCK])[index % BLOCK];
        match u8::try_from(Count::from(*level) + placements) {
            Ok(sum) => *level = sum,
            Err(_) => {
                *self.carried.entry(index).or_default() +=
                    placements + Count::from(std::mem::take(level));
            }
        }
    }

    /// The number of depths reached, the root's included.
    pub fn depths(&self) -> usize {
        self.shallow.len() + self.deep_depths
    }

    /// From the root down.
    pub fn levels(&self) -> impl Iterator<Item = Count> {
        let narrow = self.deep.iter().flat_map(|block| &**block).take(self.deep_depths).enumerate();
        self.shallow.iter().copied().chain(
            narrow
                .map(|(index, &level)| Count::from(level) + self.carried.get(&index).unwrap_or(&0)),
        )
    }

    /// The placements below the root, in sums over `span` depths each.
    pub(crate) fn sums(&self, span: usize) -> Vec<Count> {
        let mut levels = self.levels().skip(1);
        (0..(self.depths() - 1).div_ceil(span)).map(|_| levels.by_ref().take(span).sum()).collect()
    }

    /// What a copy takes for itself.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.shallow[..]) + size_of_val(&self.deep[..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deep_levels_count_past_their_width_and_copies_keep_theirs() {
        let mut profile = Profile::default();
        (1..3000).for_each(|depth| profile.add(depth, depth as Count));
        let copy = profile.clone();
        (0..3).for_each(|_| profile.add(2500, u32::MAX.into()));
        assert!(copy.levels().skip(1).eq(1..3000));
        assert_eq!(profile.levels().nth(2500), Some(2500 + 3 * Count::from(u32::MAX)));
    }
}
