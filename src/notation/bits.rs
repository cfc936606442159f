//! Tests of bytes that take no branches. Marks come in no predictable order, so a branch on one is often guessed wrong.

/// A set of bytes, in which one is found by a single load.
pub(crate) struct ByteSet([bool; 256]);

impl ByteSet {
    pub(crate) const fn of(mut bytes: &[u8]) -> Self {
        let mut set = [false; 256];
        while let [byte, rest @ ..] = bytes {
            (set[*byte as usize], bytes) = (true, rest);
        }
        Self(set)
    }

    /// The same with every byte from `first` up.
    pub(crate) const fn and_from(mut self, first: u8) -> Self {
        let mut byte = first as usize;
        while byte < self.0.len() {
            (self.0[byte], byte) = (true, byte + 1);
        }
        self
    }

    #[inline(always)]
    pub(crate) fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }

    /// Whether it has the first byte of `text`.
    #[inline(always)]
    pub(crate) fn begins(&self, text: &str) -> bool {
        text.bytes().next().is_some_and(|byte| self.has(byte))
    }
}

/// One bit for each of up to 64 `items`, the first lowest, set if it passes `test`. `N` is a multiple of eight.
#[inline(always)]
pub(crate) fn of<T: Copy, const N: usize>(items: &[T; N], test: impl Fn(T) -> bool) -> u64 {
    let mut passed = [0; N];
    passed.iter_mut().zip(items).for_each(|(passed, &item)| *passed = u8::from(test(item)));
    // One multiplication gathers the low bits of eight bytes into a byte.
    let gather = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    passed.as_chunks().0.iter().rev().fold(0, |later, eight| later << 8 | gather(eight))
}

/// The first `N` of `bytes`, or all of them and then `filler`.
#[inline(always)]
pub(crate) fn window<const N: usize>(bytes: &[u8], filler: u8) -> [u8; N] {
    let (mut window, length) = ([filler; N], bytes.len().min(N));
    window[..length].copy_from_slice(&bytes[..length]);
    window
}

/// Whether any byte and the byte after it pass `test`, which should have no branches.
#[inline(always)]
pub(crate) fn has_pair(bytes: &[u8], test: impl Fn(u8, u8) -> bool) -> bool {
    /// With a fixed length and no early exit, this many pairs take a few vector instructions.
    const PAIRS: usize = 16;
    let is_in =
        |run: &[u8; PAIRS + 1]| (0..PAIRS).fold(false, |found, at| found | test(run[at], run[at + 1]));
    let Some(last) = bytes.last_chunk() else { return bytes.windows(2).any(|pair| test(pair[0], pair[1])) };
    let mut rest = bytes;
    while let Some(run) = rest.first_chunk() {
        if is_in(run) {
            return true;
        }
        rest = &rest[PAIRS..];
    }
    is_in(last)
}

/// The eight bytes from `at`, the first lowest, with zeros for any past the end.
#[inline(always)]
pub(crate) fn eight(bytes: &[u8], at: usize) -> u64 {
    let Some(last) = bytes.len().checked_sub(8) else { return u64::from_le_bytes(window(&bytes[at..], 0)) };
    let from = at.min(last);
    u64::from_le_bytes(window(&bytes[from..from + 8], 0)).unbounded_shr(8 * (at - from) as u32)
}
