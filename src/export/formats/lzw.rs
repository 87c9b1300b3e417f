//! GIF's compression, for frames that are mostly transparent.
//!
//! Any decoder reads the result, but it is made with two things that a general encoder cannot
//! know. A repainted pixel that keeps its color may be written as that color or as transparent,
//! whichever makes the longer match. And a transparent run is matched in one jump.

use super::palette::TRANSPARENT;

const LAST_CODE: u16 = 4095;

/// Marks a missing entry. No phrase of two or more pixels has so low a code.
const ABSENT: u16 = 0;

/// The two palette indices that would be right for a pixel. Often they are the same.
pub type Pixel = [u8; 2];

pub const UNTOUCHED: Pixel = [TRANSPARENT; 2];

/// Returns the minimum code size and then the packed codes, for indices below `color_count`.
pub fn compress(pixels: &[Pixel], color_count: usize) -> Vec<u8> {
    let index_bits = color_count.next_power_of_two().ilog2().max(2);
    let (clear, end) = (1 << index_bits, (1 << index_bits) + 1);
    let mut codes = CodeWriter::new(index_bits as u8);
    codes.write(clear, end);

    let mut rest = pixels;
    loop {
        let mut dictionary = Dictionary::new(clear.into());
        let mut previous = None;
        // Every code but the first defines an entry: the phrase before it, plus its own first pixel.
        let mut newest = end;
        while !rest.is_empty() && newest < LAST_CODE {
            let phrase = dictionary.take(rest, previous, newest);
            codes.write(phrase.code, newest);
            rest = &rest[phrase.length..];
            previous = Some(phrase.code);
            newest += 1;
        }
        if rest.is_empty() {
            codes.write(end, newest);
            return codes.finish();
        }
        codes.write(clear, newest);
    }
}

#[derive(Clone, Copy)]
struct Phrase {
    code: u16,
    length: usize,
}

struct Dictionary {
    alphabet: usize,
    /// For each code and index, the code of that phrase with that index appended.
    extensions: Vec<u16>,
    /// The codes for one transparent pixel, for two, and so on.
    runs: Vec<u16>,
    unexplored: Vec<Phrase>,
}

impl Dictionary {
    fn new(alphabet: usize) -> Self {
        Self {
            alphabet,
            extensions: vec![ABSENT; usize::from(LAST_CODE) * alphabet],
            runs: vec![TRANSPARENT.into()],
            unexplored: Vec::new(),
        }
    }

    /// Finds the longest phrase that starts `pixels`, and defines the entry that writing it implies.
    fn take(&mut self, pixels: &[Pixel], previous: Option<u16>, entry: u16) -> Phrase {
        let [one, other] = pixels[0];
        let first = if one != other
            && self.longest(other, pixels).length > self.longest(one, pixels).length
        {
            other
        } else {
            one
        };
        if let Some(previous) = previous {
            self.extensions[usize::from(previous) * self.alphabet + usize::from(first)] = entry;
            if first == TRANSPARENT && self.runs.last() == Some(&previous) {
                self.runs.push(entry);
            }
        }
        self.longest(first, pixels)
    }

    fn longest(&mut self, first: u8, pixels: &[Pixel]) -> Phrase {
        let mut best = Phrase { code: first.into(), length: 1 };
        if first == TRANSPARENT {
            best.length += untouched_prefix(&pixels[1..pixels.len().min(self.runs.len())]);
            best.code = self.runs[best.length - 1];
        }
        self.unexplored.push(best);
        while let Some(phrase) = self.unexplored.pop() {
            if phrase.length > best.length {
                best = phrase;
            }
            let Some(pixel) = pixels.get(phrase.length) else {
                continue;
            };
            let choices = if pixel[0] == pixel[1] { &pixel[..1] } else { pixel };
            for &index in choices {
                let code =
                    self.extensions[usize::from(phrase.code) * self.alphabet + usize::from(index)];
                if code != ABSENT {
                    let length = phrase.length + 1;
                    self.unexplored.push(Phrase { code, length });
                }
            }
        }
        best
    }
}

fn untouched_prefix(pixels: &[Pixel]) -> usize {
    const STRIDE: usize = 16;
    let (strides, _) = pixels.as_chunks::<STRIDE>();
    let skipped =
        STRIDE * strides.iter().take_while(|&&stride| stride == [UNTOUCHED; STRIDE]).count();
    skipped + pixels[skipped..].iter().take_while(|&&pixel| pixel == UNTOUCHED).count()
}

struct CodeWriter {
    bytes: Vec<u8>,
    pending: u32,
    pending_bits: u32,
}

impl CodeWriter {
    fn new(index_bits: u8) -> Self {
        Self { bytes: vec![index_bits], pending: 0, pending_bits: 0 }
    }

    /// A code takes as many bits as the highest one that could stand in its place.
    fn write(&mut self, code: u16, highest: u16) {
        self.pending |= u32::from(code) << self.pending_bits;
        self.pending_bits += highest.ilog2() + 1;
        while self.pending_bits >= 8 {
            self.bytes.push(self.pending as u8);
            self.pending >>= 8;
            self.pending_bits -= 8;
        }
    }

    fn finish(mut self) -> Vec<u8> {
        if self.pending_bits > 0 {
            self.bytes.push(self.pending as u8);
        }
        self.bytes
    }
}
