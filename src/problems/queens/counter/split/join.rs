//! The vector kernel that counts the solutions made of two halves.

use fearless_simd::{Level, dispatch, prelude::*, u32x16};

use super::half::Half;
use super::quarter::{Placements, Square};
use super::sheets::Sheets;

/// The solutions made of these halves. `weights` lists the groups of probes to take, and how many
/// times each counts.
pub fn count(level: Level, even: &Half, odd: &Half, weights: &[(usize, u32)]) -> u64 {
    dispatch!(level, simd => count_with(simd, even, odd, weights))
}

#[inline(always)]
fn count_with<S: Simd>(simd: S, even: &Half, odd: &Half, weights: &[(usize, u32)]) -> u64 {
    let mut solutions = 0;
    for block in 0..even.sheets.blocks.len() {
        // A lane sums the solutions for one choice of rows and of odd columns: millions at most.
        let mut sums = u32x16::splat(simd, 0);
        for &(group, weight) in weights {
            let light = count_pairs(simd, &even.probes, group, &odd.sheets, block);
            let dark = count_pairs(simd, &odd.probes, group, &even.sheets, block);
            sums += light * dark * weight;
        }
        solutions += sums.iter().copied().map(u64::from).sum::<u64>();
    }
    solutions
}

/// For each lane, the pairs of a probe from `group` and a placement that shares no diagonal with it.
#[inline(always)]
fn count_pairs<S: Simd>(
    simd: S,
    probes: &Placements,
    group: usize,
    sheets: &Sheets,
    block: usize,
) -> u32x16<S> {
    let squares = probes.squares(group);
    // A constant number of queens unrolls the innermost loop.
    macro_rules! for_queens {
        ($($queens:literal)*) => {
            match probes.queens {
                $($queens => count_pairs_of::<S, $queens>(simd, squares.as_chunks().0, sheets, block),)*
                0 => count_pairs_of::<S, 0>(simd, &[[]], sheets, block),
                _ => unreachable!("a quarter has at most 11 rows"),
            }
        };
    }
    for_queens!(1 2 3 4 5 6 7 8 9 10 11)
}

#[inline(always)]
fn count_pairs_of<S: Simd, const QUEENS: usize>(
    simd: S,
    probes: &[[Square; QUEENS]],
    sheets: &Sheets,
    block: usize,
) -> u32x16<S> {
    let mut pairs = u32x16::splat(simd, 0);
    for number in sheets.blocks[block].clone() {
        let sheet = sheets.sheet(number);
        for probe in probes {
            let Some((&first, others)) = probe.split_first() else {
                pairs += u32x16::load_array_ref(simd, &sheets.present(number).0).count_ones();
                continue;
            };
            let mut compatible = u32x16::load_array_ref(simd, &sheet[usize::from(first)].0);
            for &square in others {
                compatible &= u32x16::load_array_ref(simd, &sheet[usize::from(square)].0);
            }
            pairs += compatible.count_ones();
        }
    }
    pairs
}
