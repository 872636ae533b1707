//! The broadphase for up to 32 squares on the ground.

use crate::math::Point;

/// Bands are `1 << SHIFT` stored units wide: 2 m.
const SHIFT: u32 = 17;
/// How many bands of each axis there are before they repeat.
const COUNT: usize = 32;

/// X and Z, each cut into bands, with the set of the squares that are in each band. Only squares that
/// share a band of both axes can overlap.
#[derive(Default)]
pub struct Bands {
    axes: [[u32; COUNT]; 2],
    /// The squares that are wider than a band, and so are taken to be in all.
    wide: u32,
    all: u32,
}

impl Bands {
    /// Adds a square, and gives the set of the earlier ones that it may overlap.
    pub fn insert(&mut self, index: usize, centre: Point, half_width: i32) -> u32 {
        let (bit, earlier) = (1 << (index % 32), self.all);
        self.all |= bit;
        if half_width > 1 << (SHIFT - 1) {
            self.wide |= bit;
            return earlier;
        }
        let enter = |bands: &mut [u32; COUNT], at: i32| {
            let band = |end: i32| (end >> SHIFT) as usize % COUNT;
            let (low, high) = (band(at - half_width), band(at + half_width));
            let found = bands[low] | bands[high];
            bands[low] |= bit;
            bands[high] |= bit;
            found
        };
        let [x, z] = &mut self.axes;
        enter(x, centre.x) & enter(z, centre.z) | self.wide
    }
}
