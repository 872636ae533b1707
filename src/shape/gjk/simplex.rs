//! Up to four points, cut down to the corner, edge or face that is nearest the origin.

use super::is_along;
use crate::math::{Arithmetic, Dir, Point, Real};

pub struct Simplex {
    /// From the newest point to the origin.
    pub inward: Point,
    /// From the newest point to the others, and then zeros.
    pub edges: [Point; 3],
    /// How many points there are. Four that have been reduced enclose the origin and some volume.
    pub count: usize,
}

impl Simplex {
    pub const EMPTY: Self = Self { inward: Point::ZERO, edges: [Point::ZERO; 3], count: 0 };

    /// Adds a point that is nearer the origin. False if it is there already.
    #[inline(always)]
    pub fn add(&mut self, point: &Point) -> bool {
        let inward = -*point;
        let shift = inward - self.inward;
        for index in 0..self.count.min(3) {
            self.edges[index] = self.edges[index] + shift;
            if self.edges[index] == Point::ZERO {
                return false;
            }
        }
        (self.inward, self.count) = (inward, self.count + 1);
        true
    }

    /// Keeps the feature that is nearest the origin, and gives the way from there to the origin.
    /// False if there is none, because the origin has been reached.
    #[inline(never)]
    pub fn reduce<S: Arithmetic>(&mut self, way: &mut Dir<S>) -> bool {
        let [a, b, c] = &self.edges;
        let (inward, zero) = (&self.inward, &Point::ZERO);
        // Each case is the last one with some zeros known, which a large build gains by.
        let (kept, found) = match self.count {
            1 if !cfg!(jostle_small) => nearest::<S>(inward, [zero, zero, zero]),
            2 if !cfg!(jostle_small) => nearest::<S>(inward, [a, zero, zero]),
            3 if !cfg!(jostle_small) => nearest::<S>(inward, [a, b, zero]),
            _ => nearest::<S>(inward, [a, b, c]),
        };
        let Some(found) = found else { return false };
        let [first, second] = kept;
        self.count = 1 + usize::from(first.is_some()) + usize::from(second.is_some());
        self.edges = [*first.unwrap_or(zero), *second.unwrap_or(zero), *zero];
        *way = found;
        true
    }
}

/// The edges that span the nearest feature, which has the newest point as a corner, and the way
/// from it to the origin.
#[inline(always)]
fn nearest<'e, S: Arithmetic>(
    inward: &Point,
    [mut a, mut b, mut c]: [&'e Point; 3],
) -> ([Option<&'e Point>; 2], Option<Dir<S>>) {
    let mut is_corner = true;
    for _ in 0..3 {
        let pulls = a.exact_dot(*inward) > 0;
        is_corner &= !pulls;
        if !leans(inward, a, b) {
            if pulls && !leans(inward, a, c) {
                let way = S::exact_direction(a.exact_cross(*inward));
                let way = way.and_then(|across| {
                    S::exact_direction(across.map(Real::to_raw).exact_cross(*a))
                });
                return ([Some(a), None], way);
            }
        } else if leans(inward, b, a) {
            // The origin is over this face. That is nearest unless the third edge is on its side.
            let (mut normal, mut reverse) = (a.exact_cross(*b), b.exact_cross(*a));
            if is_along(&reverse, inward) {
                core::mem::swap(&mut normal, &mut reverse);
            }
            if !is_along(&normal, c) && (is_along(&normal, inward) || !is_along(&reverse, c)) {
                return ([Some(a), Some(b)], S::exact_direction(normal));
            }
        }
        (a, b, c) = (b, c, a);
    }
    ([None; 2], inward.metres::<S>().split().filter(|_| is_corner).map(|(way, _)| way))
}

/// Whether the origin still lies along `other`, from the nearest point of the line of `edge`.
#[cfg_attr(jostle_small, inline(never))]
#[cfg_attr(not(jostle_small), inline(always))]
fn leans(inward: &Point, edge: &Point, other: &Point) -> bool {
    product(other, inward, edge, edge) > product(edge, inward, edge, other)
}

/// `(a · b) (c · d)`.
#[cfg_attr(jostle_small, inline(never))]
#[cfg_attr(not(jostle_small), inline(always))]
fn product(a: &Point, b: &Point, c: &Point, d: &Point) -> i128 {
    i128::from(a.exact_dot(*b)) * i128::from(c.exact_dot(*d))
}
