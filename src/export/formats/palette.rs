//! The colors of one GIF frame.

use std::collections::{BTreeMap, BTreeSet};

use super::color::Rgb;

/// The index that leaves a pixel as the frame before painted it.
pub const TRANSPARENT: u8 = 0;

const CAPACITY: usize = 255;

pub struct Palette {
    colors: Vec<Rgb>,
    index_of: BTreeMap<Rgb, u8>,
}

impl Palette {
    /// Holds every color exactly if they fit. If not, the earlier groups are served first.
    pub fn new(groups: &[BTreeSet<Rgb>]) -> Self {
        let mut colors = Vec::new();
        for group in groups {
            let missing = group.iter().copied().filter(|color| !colors.contains(color));
            let missing: Vec<_> = missing.collect();
            if colors.len() + missing.len() <= CAPACITY {
                colors.extend(missing);
            } else {
                fill_with_outliers(&mut colors, &missing);
            }
        }
        let nearest = |wanted| {
            let best =
                (1..=u8::MAX).zip(&colors).min_by_key(|&(_, &color)| distance(color, wanted));
            best.map_or(TRANSPARENT, |(index, _)| index)
        };
        let wanted = groups.iter().flatten();
        let index_of = wanted.map(|&color| (color, nearest(color))).collect();
        Self { colors, index_of }
    }

    /// Whether every color of the groups has an index of its own.
    pub fn is_exact(&self) -> bool {
        self.index_of.len() == self.colors.len()
    }

    /// The index for a color of one of the groups; for any other, [`TRANSPARENT`].
    pub fn index(&self, color: Rgb) -> u8 {
        self.index_of.get(&color).copied().unwrap_or(TRANSPARENT)
    }

    pub fn table(&self) -> Vec<u8> {
        [&[0; 3], self.colors.as_flattened()].concat()
    }
}

/// Adds the candidate that is served worst, until the palette is full.
fn fill_with_outliers(colors: &mut Vec<Rgb>, candidates: &[Rgb]) {
    let error = |candidate| colors.iter().map(|&color| distance(color, candidate)).min();
    let mut errors: Vec<_> = candidates
        .iter()
        .map(|&candidate| (error(candidate).unwrap_or(u32::MAX), candidate))
        .collect();
    while colors.len() < CAPACITY
        && let Some(&(_, outlier)) = errors.iter().max()
    {
        colors.push(outlier);
        for (error, candidate) in &mut errors {
            *error = distance(*candidate, outlier).min(*error);
        }
    }
}

fn distance(one: Rgb, other: Rgb) -> u32 {
    let differences = one.into_iter().zip(other).map(|(one, other)| one.abs_diff(other));
    differences.map(|difference| u32::from(difference).pow(2)).sum()
}
