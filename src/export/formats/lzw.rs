//! GIF's compression. It differs from the `gif` crate's own in two ways. A run of transparent pixels is
//! matched in one go, which halves the time. And a pixel that keeps its color may be painted or left,
//! whichever makes the longer match, which saves a tenth of the size.

use super::palette::TRANSPARENT;

const CODES: usize = 4096;

/// Two ways to write an image. Each pixel may be taken from either.
pub type Spellings<'a> = [&'a [u8]; 2];

pub struct Compressor {
    /// For each code and pixel, the code that is one pixel longer, or 0.
    longer: Vec<[u16; 256]>,
    added: Vec<(u16, u8)>,
    /// The codes of the transparent runs, from the shortest up.
    runs: Vec<u16>,
    /// The code that clears the table. The next ends the image, and the added ones follow.
    clear_code: u16,
}

#[derive(Clone, Copy)]
struct Match {
    code: u16,
    first: u8,
    length: usize,
}

impl Compressor {
    pub fn new() -> Self {
        Self { longer: vec![[0; 256]; CODES], added: Vec::new(), runs: Vec::new(), clear_code: 0 }
    }

    fn next_code(&self) -> u16 {
        self.clear_code + 2 + self.added.len() as u16
    }

    fn add(&mut self, code: u16, pixel: u8) {
        let new = self.next_code();
        self.longer[usize::from(code)][usize::from(pixel)] = new;
        self.added.push((code, pixel));
        self.runs.extend((pixel == TRANSPARENT && self.runs.last() == Some(&code)).then_some(new));
    }

    /// Takes back the latest added code, if there is one.
    fn remove(&mut self) -> bool {
        let Some((code, pixel)) = self.added.pop() else { return false };
        let removed = std::mem::take(&mut self.longer[usize::from(code)][usize::from(pixel)]);
        self.runs.pop_if(|&mut run| run == removed);
        true
    }

    fn clear(&mut self) {
        while self.remove() {}
        self.runs = vec![TRANSPARENT.into()];
    }

    /// Follows `pixels` through the table, and `others` where they lead nowhere.
    fn follow(&self, pixels: &[u8], others: &[u8]) -> Match {
        let reach = &pixels[..self.runs.len().min(pixels.len())];
        let whole =
            reach.chunks_exact(16).take_while(|chunk| **chunk == [TRANSPARENT; 16]).count() * 16;
        let run = whole + reach[whole..].iter().take_while(|&&pixel| pixel == TRANSPARENT).count();
        let (mut code, mut length) =
            run.checked_sub(1).map_or((pixels[0].into(), 1), |index| (self.runs[index], run));
        for (&pixel, &other) in pixels[length..].iter().zip(&others[length..]) {
            let longer = &self.longer[usize::from(code)];
            let ((next @ 1.., _) | (0, next @ 1..)) =
                (longer[usize::from(pixel)], longer[usize::from(other)])
            else {
                break;
            };
            (code, length) = (next, length + 1);
        }
        Match { code, first: pixels[0], length }
    }

    /// The match that comes after the code `last`. Its first pixel completes a new code, which
    /// the match itself may already use.
    fn next_match(&mut self, last: Option<u16>, [one, other]: Spellings) -> Match {
        let [by_one, by_other] = [(one, other), (other, one)].map(|(pixels, others)| {
            let added = last.map(|last| self.add(last, pixels[0]));
            let found = self.follow(pixels, others);
            added.map(|()| self.remove());
            found
        });
        let longer = if by_one.length >= by_other.length { by_one } else { by_other };
        if let Some(last) = last {
            self.add(last, longer.first);
        }
        longer
    }

    /// The data of an image whose palette has so many colors.
    pub fn compress(&mut self, mut rest: Spellings, colors: usize) -> Vec<u8> {
        let depth = colors.next_power_of_two().ilog2().max(2);
        let (mut out, mut pending, mut filled) = (vec![depth as u8], 0_u32, 0);
        // A reader widens its codes by the highest that it can be sent.
        let mut write = |code: u16, highest: u16| {
            (pending, filled) = (pending | u32::from(code) << filled, filled + highest.ilog2() + 1);
            while filled >= 8 {
                out.push(pending as u8);
                (pending, filled) = (pending >> 8, filled - 8);
            }
        };
        self.clear();
        self.clear_code = 1 << depth;
        write(self.clear_code, self.clear_code);
        let mut last = None;
        while !rest[0].is_empty() {
            if usize::from(self.next_code()) + 1 == CODES {
                write(self.clear_code, self.next_code());
                self.clear();
                last = None;
            }
            let found = self.next_match(last, rest);
            write(found.code, self.next_code() - 1);
            (last, rest) = (Some(found.code), rest.map(|pixels| &pixels[found.length..]));
        }
        write(self.clear_code + 1, self.next_code());
        out.extend((filled > 0).then_some(pending as u8));
        out
    }
}
