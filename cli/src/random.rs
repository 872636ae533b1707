//! The seeded numbers behind the crowd's choices. `ffi-tests/crowd` makes the same ones in C.

/// A counter, scrambled.
pub struct Random(pub u32);

impl Random {
    /// A number from `low` to `high`, which are under 2³¹ apart.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        let mixed = [0x85eb_ca6b_u32, 0xc2b2_ae35]
            .iter()
            .fold(self.0, |bits, by| (bits ^ bits >> 15).wrapping_mul(*by));
        low + ((i64::from(mixed ^ mixed >> 16) * (high - low + 1)) >> 32)
    }
}
