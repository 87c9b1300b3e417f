//! Whole numbers in a byte for each seven bits, the lowest first.

const MORE: u8 = 0x80;

pub fn write(mut number: u128, bytes: &mut Vec<u8>) {
    while number >= MORE.into() {
        bytes.push(number as u8 | MORE);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[inline]
pub fn read(bytes: &mut impl Iterator<Item = u8>) -> Option<u128> {
    let (mut number, mut shift) = (0, 0);
    loop {
        let byte = bytes.next()?;
        number |= u128::from(byte & !MORE) << shift;
        if byte & MORE == 0 {
            return Some(number);
        }
        shift += 7;
    }
}
