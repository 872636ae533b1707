//! The nearest point of a convex region: on a plane, in a crease or at a corner.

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
    #[inline]
    pub fn after(&self, offset: Vec3<S>) -> S {
        self.room + offset.along(self.normal)
    }

    #[inline]
    pub fn forbids(&self, offset: Vec3<S>) -> bool {
        self.after(offset) < -S::from_raw(SLACK)
    }

    /// Whether a move ends against it.
    #[inline]
    pub fn binds(&self, offset: Vec3<S>) -> bool {
        self.after(offset) <= S::from_raw(4 * SLACK)
    }
}

/// The move nearest to `wish` that every limit allows. If there is none, some limit forbids the
/// result.
///
/// When a limit forbids the best move so far, the best move lies on that limit's plane, and so the
/// search goes on there with one dimension fewer.
#[inline(never)]
pub fn fit<S: Arithmetic>(limits: &[Limit<S>], wish: Vec3<S>) -> Vec3<S> {
    // Planes that are almost opposed meet far away. No use is made of such a place.
    let farthest = wish.largest() + wish.largest() + S::from_raw(4 * METRE);
    let least_lean = S::Unit::from_raw(LEAST_LEAN);
    let run = |short: S, lean: S::Unit| short.over(lean).within(-farthest, farthest);
    let mut best = wish;
    for (i, plane) in limits.iter().enumerate() {
        if !plane.forbids(best) {
            continue;
        }
        let on_plane = wish - plane.normal.by(plane.after(wish));
        best = on_plane;
        for (j, second) in limits.iter().enumerate().take(i) {
            if !second.forbids(best) {
                continue;
            }
            let in_plane = second.normal - plane.normal.by(second.normal.along(plane.normal));
            let Some((inward, lean)) = in_plane.split().filter(|&(_, lean)| lean > least_lean)
            else {
                continue;
            };
            let in_crease = on_plane + inward.by(run(-second.after(on_plane), lean));
            let crease = plane.normal.across(inward);
            best = in_crease;
            for third in limits.iter().take(j) {
                let lean = crease.along(third.normal);
                if third.forbids(best) && lean.magnitude() > least_lean {
                    let distance = run(-third.after(in_crease), lean.magnitude());
                    best = in_crease
                        + crease.by(if lean < S::Unit::ZERO { -distance } else { distance });
                }
            }
        }
    }
    best
}
