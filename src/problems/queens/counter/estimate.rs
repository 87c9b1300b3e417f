//! Guesses the size of a subtree in a few microseconds.

use super::board::{Attacks, Row, bits};

/// The nodes followed at each level. The guess is seldom off by more than a factor of two.
const SAMPLE: usize = 48;

/// The likely placements in each of `rows`, below the node with these `attacks`.
///
/// This is Knuth's estimate with a sample of each level in place of one path, which would mostly
/// die before the widest levels. It draws no random numbers, so one node always gets one answer.
pub fn level_sizes(rows: &[Row], attacks: Attacks) -> Vec<f64> {
    let mut sample = Vec::with_capacity(SAMPLE);
    let mut next_sample = Vec::with_capacity(SAMPLE);
    sample.push(attacks);
    let mut size = 1.0;
    let mut level_size = |&row: &Row| {
        let children: usize = sample.iter().map(|node| node.free(row).count_ones() as usize).sum();
        size *= children as f64 / sample.len().max(1) as f64;
        // Keeps `SAMPLE` of the children, evenly spaced, or all if there are fewer.
        let mut credit = children / 2;
        for node in &sample {
            for square in bits(node.free(row)) {
                credit += SAMPLE;
                if credit >= children {
                    credit -= children;
                    next_sample.push(node.place(row, square));
                }
            }
        }
        std::mem::swap(&mut sample, &mut next_sample);
        next_sample.clear();
        size
    };
    rows.iter().map(&mut level_size).collect()
}
