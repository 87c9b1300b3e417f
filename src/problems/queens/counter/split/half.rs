//! Prepares the even rows, or the odd rows, to be joined with the others.

use super::quarter::Placements;
use super::sheets::Sheets;

#[derive(Clone, Copy, PartialEq)]
pub enum Parity {
    Even = 0,
    Odd = 1,
}

/// The rows of one parity, each assigned to an even or to an odd column.
///
/// Both halves number the choices of columns alike: what the even rows take, the odd rows leave.
pub struct Half {
    /// The placements on even columns, which are taken one at a time.
    pub probes: Placements,
    /// The placements on odd columns, which are taken hundreds at a time.
    pub sheets: Sheets,
}

impl Half {
    /// `probe_rows` are the rows of this parity whose queens stand on even columns. The sets are
    /// the choices of even and of odd columns for the even rows.
    pub fn new(
        size: usize,
        parity: Parity,
        probe_rows: u32,
        even_sets: &[u32],
        odd_sets: &[u32],
    ) -> Self {
        let (evens, odds) = (size.div_ceil(2), size / 2);
        let placements = |rows, width: usize, sets: &[u32]| {
            let complement = match parity {
                Parity::Even => 0,
                Parity::Odd => (1 << width) - 1,
            };
            Placements::new(rows, width, sets.iter().map(|set| set ^ complement))
        };
        let height = if parity == Parity::Even { evens } else { odds };
        let tabled = placements(probe_rows ^ ((1 << height) - 1), odds, odd_sets);
        Self {
            probes: placements(probe_rows, evens, even_sets),
            sheets: Sheets::new(&tabled, parity as usize, evens),
        }
    }

    pub fn bytes(&self) -> usize {
        self.probes.bytes() + self.sheets.bytes()
    }
}
