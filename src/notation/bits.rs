//! A bit for each item of a short run, so that items that come in no predictable order cost no branches.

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
