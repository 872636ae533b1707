//! One sphere tree against another, from large to small.

use super::pair::Touch;
use super::stages::Relative;
use super::{Piece, Placed};
use crate::asset::model::SphereRecord;
use crate::math::{Arithmetic, Vec3};
use crate::shape::Convex;

/// The deepest overlap of two small spheres, or else the first, in the space of `a`.
#[inline(never)]
pub(super) fn deepest<S: Arithmetic>(
    a: &Placed<'_, S>,
    b: &Placed<'_, S>,
    relative: &Relative<S>,
    wants_depth: bool,
) -> Option<Touch<S>> {
    let of_b = |sphere: &SphereRecord| {
        let (centre, radius) = b.sphere(sphere);
        relative.place(Convex::sphere(centre, radius))
    };
    let (whole, mut deepest) = (a.outline(), None::<Touch<S>>);
    for (large_b, listing_b) in b.model.shapes.large().iter().enumerate() {
        let around_b = of_b(listing_b);
        if !around_b.may_meet(whole.centre, whole.bound) {
            continue;
        }
        for (large_a, listing_a) in a.model.shapes.large().iter().enumerate() {
            let (centre, radius) = a.sphere(listing_a);
            if !around_b.may_meet(centre, radius) {
                continue;
            }
            for (second, small_b) in listed(b, large_b, listing_b) {
                let small_b = of_b(small_b);
                if !small_b.may_meet(centre, radius) {
                    continue;
                }
                for (first, small_a) in listed(a, large_a, listing_a) {
                    let (centre, radius) = a.sphere(small_a);
                    if !small_b.may_meet(centre, radius) {
                        continue;
                    }
                    let between = (small_b.centre - centre).metres::<S>();
                    let (normal, distance) = between.split().unwrap_or((Vec3::UP, S::ZERO));
                    let depth = S::from_raw(radius + small_b.radius) - distance;
                    if depth > deepest.map_or(S::ZERO, |touch| touch.depth) {
                        deepest = Some(Touch { normal, depth, pieces: [first, second] });
                        if !wants_depth {
                            return deepest;
                        }
                    }
                }
            }
        }
    }
    deepest
}

/// The small spheres that a large one lists.
#[inline]
pub(super) fn listed<'a, S: Arithmetic>(
    placed: &Placed<'a, S>,
    large: usize,
    listing: &SphereRecord,
) -> impl Iterator<Item = (Piece, &'a SphereRecord)> + use<'a, S> {
    let small = placed.model.shapes.small().get(listing.listed()).unwrap_or_default();
    let piece = move |small: usize| Piece::Sphere { large: large as u8, small: small as u8 };
    listing.listed().map(piece).zip(small)
}
