//! The 32-bit digest behind checksums and a world's hash.

/// A running digest of words. Each step can be undone, so a change to any one word always shows.
/// It guards against accidents, not attackers.
#[derive(Clone, Copy, Debug)]
pub struct Digest(u32);

impl Digest {
    /// 2³² over the golden ratio: odd, with its bits well mixed.
    const MIX: u32 = 0x9e37_79b1;

    /// The digest of nothing.
    pub const fn new() -> Self {
        Self(Self::MIX)
    }

    /// The digest with one more word.
    #[inline]
    #[must_use]
    pub fn with(self, word: u32) -> Self {
        Self((self.0.rotate_left(13) ^ word).wrapping_mul(Self::MIX))
    }

    /// Its value.
    pub fn finish(self) -> u32 {
        self.0 ^ self.0 >> 16
    }
}
