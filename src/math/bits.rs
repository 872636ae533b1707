//! Sets of up to 32 indices, held as the bits of a word.

/// The indices of the bits that are set, lowest first.
pub fn bits(mut set: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let index = set.trailing_zeros() as usize;
        (set != 0).then(|| {
            set &= set - 1;
            index & 31
        })
    })
}
