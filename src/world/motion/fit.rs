//! The nearest point of a convex region: on a plane, in a crease or at a corner.

use super::region::MAX_PLANES;
use crate::math::{Arithmetic, Dir, METRE, Number, Real, Vec3};

/// A move that is past a limit by no more than this many stored units keeps it.
pub const SLACK: i32 = 2;
/// Planes that lean less than this from each other, in Q2.30, have no crease to speak of.
const LEAST_LEAN: i32 = 1 << 20;

/// Allows the moves that go no more than `room` against `normal`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limit<S: Arithmetic> {
    pub normal: Dir<S>,
    pub room: S,
}

impl<S: Arithmetic> Limit<S> {
    /// The room that is left after a move.
    pub fn after(&self, offset: Vec3<S>) -> S {
        offset.dot(self.normal) + self.room
    }

    fn forbids(&self, offset: &Vec3<S>) -> bool {
        self.after(*offset) < -S::from_raw(SLACK)
    }

    /// The point on it that is reached from `from` along a line, on which its normal has that `lean`.
    fn reached(&self, from: &Vec3<S>, line: &Dir<S>, lean: S::Unit, farthest: S) -> Vec3<S> {
        let distance = self.after(*from).over(lean.abs()).clamp(-farthest, farthest);
        from.plus(*line, if lean < S::Unit::ZERO { distance } else { -distance })
    }
}

/// Room for a limit from each plane, and for a few creases between floor and ceiling.
pub struct Limits<S: Arithmetic>(heapless::Vec<Limit<S>, { MAX_PLANES + 2 }>);

impl<S: Arithmetic> Limits<S> {
    pub fn new() -> Self {
        Self(heapless::Vec::new())
    }

    pub fn add(&mut self, normal: &Dir<S>, room: S) {
        self.0.push(Limit { normal: *normal, room }).ok();
    }
}

impl<S: Arithmetic> core::ops::Deref for Limits<S> {
    type Target = [Limit<S>];

    fn deref(&self) -> &[Limit<S>] {
        &self.0
    }
}

/// The move nearest to `wish` that every limit allows. If there is none, some limit forbids the
/// result.
///
/// When a limit forbids the best move so far, the best move lies on that limit's plane, and so the
/// search goes on there with one dimension fewer.
pub fn fit<S: Arithmetic>(limits: &Limits<S>, wish: Vec3<S>) -> Vec3<S> {
    // Planes that are almost opposed meet far away. No use is made of such a place.
    let largest = wish.max_abs();
    let (farthest, least_lean) =
        (largest + largest + S::from_raw(4 * METRE), Real::from_raw(LEAST_LEAN));
    let mut best = wish;
    for plane in limits.iter() {
        if !plane.forbids(&best) {
            continue;
        }
        let on_plane = wish.plus(plane.normal, -plane.after(wish));
        best = on_plane;
        for second in before(limits, plane) {
            if !second.forbids(&best) {
                continue;
            }
            let in_plane = second.normal.plus(plane.normal, -second.normal.dot(plane.normal));
            let &(ref inward, lean) = &in_plane.normalize();
            if lean <= least_lean {
                continue;
            }
            let in_crease = second.reached(&on_plane, inward, lean, farthest);
            let crease = plane.normal.cross(*inward);
            best = in_crease;
            for third in before(limits, second) {
                let lean = crease.dot(third.normal);
                if third.forbids(&best) && lean.abs() > least_lean {
                    best = third.reached(&in_crease, &crease, lean, farthest);
                }
            }
        }
    }
    best
}

/// The limits that come before one of them.
fn before<'l, S: Arithmetic>(
    all: &'l [Limit<S>],
    end: &Limit<S>,
) -> impl Iterator<Item = &'l Limit<S>> {
    all.iter().take_while(move |limit| !core::ptr::eq(*limit, end))
}
