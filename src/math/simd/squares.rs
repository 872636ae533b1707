//! Which of 32 squares on the ground may overlap, 16 pairs at a time in SSE2 or NEON.

use bytemuck::cast;
use wide::{i16x8, i32x4, u8x16};

use crate::math::point::Point;

/// Places are counted in steps of `1 << SHIFT` stored units. In a byte they repeat after 32 m,
/// which lets a few more pairs through.
const SHIFT: u32 = 13;

/// A byte for each square, and for the first sixteen again.
type Ring = [u8x16; 3];

/// The squares around 32 upright shapes.
pub struct Squares {
    /// Where each starts along X and along Z.
    lows: [Ring; 2],
    /// Where each ends, or later.
    highs: [Ring; 2],
    /// No less than its length. The greatest stands for any more.
    widths: Ring,
}

impl Squares {
    /// Takes the centre and the stored size of each upright, with any fourth number, and grows its
    /// square by the longest component of its move and by a margin.
    pub fn new(upright: impl Fn(usize) -> [[i32; 4]; 2], moves: &[Point; 32], margin: i32) -> Self {
        let mut fours = [[i32x4::ZERO; 8]; 3];
        for (four, moves) in moves.as_chunks::<4>().0.iter().enumerate() {
            let parts = |which: usize| {
                i32x4::transpose([0, 1, 2, 3].map(|lane| cast(upright(4 * four + lane)[which])))
            };
            let ([x, _, z, _], [disc, _, round, _]) = (parts(0), parts(1));
            let reach = disc + round + longest(moves) + i32x4::splat(margin);
            let low = |at: i32x4| ((at - reach) >> SHIFT) & i32x4::splat(0xff);
            (fours[0][four], fours[1][four]) = (low(x), low(z));
            fours[2][four] = (reach >> (SHIFT - 1)) + i32x4::splat(1);
        }
        let ring = |fours: &[i32x4; 8]| {
            let eight = |at: usize| i16x8::from_i32x8_saturate(cast([fours[at], fours[at + 1]]));
            let first = u8x16::narrow_i16x8(eight(0), eight(2));
            [first, u8x16::narrow_i16x8(eight(4), eight(6)), first]
        };
        let (lows, widths) = ([ring(&fours[0]), ring(&fours[1])], ring(&fours[2]));
        Self { lows, highs: lows.map(|low| [0, 1, 2].map(|at| low[at] + widths[at])), widths }
    }

    /// Visits each pair of a set that overlaps, lower index first. Some come twice, and some that
    /// don't.
    pub fn each_pair(&self, set: u32, mut visit: impl FnMut(usize, usize)) {
        let (mut met, mut later) = ([0; 16], set);
        for (shift, met) in met.iter_mut().enumerate() {
            later = later.rotate_right(1);
            *met = (self.meet(0, shift + 1) | self.meet(1, shift + 1) << 16) & set & later;
        }
        let [low, high] = cast::<_, [wide::i32x8; 2]>(met).map(i16x8::from_i32x8_saturate);
        let is_none = |eight: i16x8| eight.simd_eq(i16x8::ZERO).to_bitmask();
        let mut shifts = (is_none(low) | is_none(high) << 8) ^ 0xffff;
        while shifts != 0 {
            // One loop for both sets has fewer branches to predict.
            let shift = shifts.trailing_zeros() as usize % 16;
            let first = met[shift].trailing_zeros() as usize % 32;
            met[shift] &= met[shift] - 1;
            shifts ^= u32::from(met[shift] == 0) << shift;
            let second = (first + shift + 1) % 32;
            visit(first.min(second), first.max(second));
        }
    }

    /// A bit for each square of one half that may overlap the one that many places on.
    #[inline]
    fn meet(&self, half: usize, on: usize) -> u32 {
        let later = |ring: &Ring| {
            let bytes: &[u8; 48] = bytemuck::must_cast_ref(ring);
            bytes[16 * half + on..].first_chunk::<16>().map_or(u8x16::ZERO, |&bytes| cast(bytes))
        };
        let past = |axis: usize| later(&self.highs[axis]) - self.lows[axis][half];
        let past = past(0).max(past(1));
        past.min(later(&self.widths).saturating_add(self.widths[half])).simd_eq(past).to_bitmask()
    }
}

/// In each lane, from once to twice the longest component of any of four moves.
#[inline]
fn longest(moves: &[Point; 4]) -> i32x4 {
    let [a, b, c]: [i32x4; 3] = cast::<_, [i32x4; 3]>(*moves).map(|parts| parts ^ (parts >> 31));
    let two = (a | b | c) | (a | b | c).shuffle_consts::<2, 3, 0, 1>();
    (two | two.shuffle_consts::<1, 0, 3, 2>()) + i32x4::splat(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pair_that_overlaps_is_visited_and_few_others_are() {
        let (mut random, mut overlaps, mut visits) = (fastrand::Rng::with_seed(1), 0, 0);
        for round in 0..3000 {
            let (middle, spread) = (random.i32(-1 << 29..1 << 29), 1 << (17 + round % 7));
            let mut near = |middle: i32, spread: i32| middle + random.i32(-spread..spread);
            let uprights = [(); 32].map(|()| {
                let size = if near(0, 100) == 0 { 1 << 21 } else { 1 << 14 };
                [[0; 4].map(|_| near(middle, spread)), [0; 4].map(|_| near(size, size))]
            });
            let moves = [(); 32].map(|()| Point::ZERO.map(|_| near(0, 1 << (round % 16))));
            let (set, mut visited) = (random.u32(..) | random.u32(..), [0_u32; 32]);
            Squares::new(|slot| uprights[slot], &moves, 99)
                .each_pair(set, |i, j| visited[i] |= 1 << j);

            let reach = |i: usize| uprights[i][1][0] + uprights[i][1][2] + moves[i].max_abs() + 99;
            for (i, j) in (0..32).flat_map(|i| (0..32).map(move |j| (i, j))) {
                let apart = |axis: usize| (uprights[i][0][axis] - uprights[j][0][axis]).abs();
                let is_pair = i < j && set >> i & set >> j & 1 == 1;
                let overlap = is_pair && apart(0).max(apart(2)) <= reach(i) + reach(j);
                let is_visited = visited[i] >> j & 1 == 1;
                assert!(if is_visited { is_pair } else { !overlap }, "round {round}: {i}, {j}");
                (overlaps, visits) =
                    (overlaps + u32::from(overlap), visits + u32::from(is_visited));
            }
        }
        assert!((overlaps..2 * overlaps).contains(&visits), "{visits} for {overlaps}");
    }
}
