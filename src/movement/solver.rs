//! The plane solver: the nearest point of a convex region, on a plane, in a crease or at a corner.

use crate::math::{Arithmetic, Dir, METRE, Number, Real, Vec3};

/// A move that is past a constraint by no more than this many stored units keeps it.
pub const SLACK: i32 = 2;
/// The most planes around a mover. The median is two.
pub const MAX_PLANES: usize = 16;
/// Planes that lean less than this from each other, in Q2.30, have no crease to speak of.
const LEAST_LEAN: i32 = 1 << 20;

/// Allows the moves that go no more than `room` against `normal`.
#[derive(Clone, Copy, Debug)]
pub struct Constraint<S: Arithmetic> {
    pub normal: Dir<S>,
    pub room: S,
}

/// Room for a constraint from each plane, and for a few that a rule of walking adds.
pub type Constraints<S> = heapless::Vec<Constraint<S>, { MAX_PLANES + 2 }, u8>;

impl<S: Arithmetic> Constraint<S> {
    /// The room that is left after a move.
    pub fn room_after(&self, offset: Vec3<S>) -> S {
        offset.dot(self.normal) + self.room
    }

    fn forbids(&self, offset: Vec3<S>) -> bool {
        self.room_after(offset) < -S::from_raw(SLACK)
    }

    /// Where a line meets its plane, within `farthest`. `lean` is the line's share of the normal.
    fn meet_line(&self, from: Vec3<S>, line: Dir<S>, lean: S::Unit, farthest: S) -> Vec3<S> {
        let distance = self.room_after(from).over(lean.abs()).clamp(-farthest, farthest);
        from.plus(line, if lean < S::Unit::ZERO { distance } else { -distance })
    }
}

/// The move nearest to `desired` that every constraint allows. If there is none, some constraint
/// forbids the result.
///
/// When a constraint forbids the best move so far, the best move lies on that constraint's plane, and
/// so the search goes on there with one dimension fewer.
pub fn solve<S: Arithmetic>(constraints: &[Constraint<S>], desired: Vec3<S>) -> Vec3<S> {
    let mut best = desired;
    for (index, plane) in constraints.iter().enumerate() {
        if plane.forbids(best) {
            best = solve_on_plane(plane, constraints.get(..index).unwrap_or_default(), desired);
        }
    }
    best
}

fn solve_on_plane<S: Arithmetic>(
    plane: &Constraint<S>,
    others: &[Constraint<S>],
    desired: Vec3<S>,
) -> Vec3<S> {
    let on_plane = desired.plus(plane.normal, -plane.room_after(desired));
    let mut best = on_plane;
    for (index, second) in others.iter().enumerate() {
        if !second.forbids(best) {
            continue;
        }
        let in_plane = second.normal.plus(plane.normal, -second.normal.dot(plane.normal));
        let (inward, lean) = in_plane.normalize();
        if lean <= S::Unit::from_raw(LEAST_LEAN) {
            continue;
        }
        // Planes that are almost opposed meet far away. No use is made of such a place.
        let farthest = desired.max_abs() + desired.max_abs() + S::from_raw(4 * METRE);
        let in_crease = second.meet_line(on_plane, inward, lean, farthest);
        let crease = plane.normal.cross(inward);
        best = in_crease;
        for third in others.iter().take(index) {
            let lean = crease.dot(third.normal);
            if third.forbids(best) && lean.abs() > S::Unit::from_raw(LEAST_LEAN) {
                best = third.meet_line(in_crease, crease, lean, farthest);
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::{Constraint, solve};
    use crate::math::{Fixed, Scalar, Vec3};

    /// Checks the answer for planes that are each a normal, of any length, and a room.
    fn check(planes: &[([f64; 3], f64)], desired: [f64; 3], expected: [f64; 3]) {
        fn run<S: Scalar>(planes: &[([f64; 3], f64)], desired: [f64; 3]) -> [f64; 3] {
            let vector = |parts: [f64; 3]| Vec3::from(parts.map(S::from_f64));
            let constraint = |&(normal, room): &([f64; 3], f64)| Constraint {
                normal: vector(normal).normalize().0,
                room: S::from_f64(room),
            };
            let all: heapless::Vec<_, 4> = planes.iter().map(constraint).collect();
            solve(&all, vector(desired)).map(S::to_f64).to_array()
        }
        for found in [run::<f32>(planes, desired), run::<Fixed>(planes, desired)] {
            let is_near = (0..3).all(|axis| (found[axis] - expected[axis]).abs() < 1e-4);
            assert!(is_near, "{found:?} is not {expected:?}");
        }
    }

    const FLOOR: ([f64; 3], f64) = ([0.0, 1.0, 0.0], 0.5);
    const WALL: ([f64; 3], f64) = ([-1.0, 0.0, 0.0], 1.0);

    #[test]
    fn a_free_move_is_kept_and_one_into_a_plane_slides() {
        check(&[FLOOR, WALL], [0.5, -0.25, 7.0], [0.5, -0.25, 7.0]);
        check(&[([-1.0, 1.0, 0.0], 0.0)], [2.0, 0.0, 1.0], [1.0, 1.0, 1.0]);
    }

    #[test]
    fn two_planes_make_a_crease_and_three_a_corner_in_any_order() {
        let end = ([0.0, 0.0, -1.0], 2.0);
        check(&[FLOOR, WALL], [3.0, -3.0, 3.0], [1.0, -0.5, 3.0]);
        check(&[FLOOR, WALL, end], [3.0, -3.0, 3.0], [1.0, -0.5, 2.0]);
        check(&[end, WALL, FLOOR], [3.0, -3.0, 3.0], [1.0, -0.5, 2.0]);
    }

    #[test]
    fn a_plane_that_is_met_first_is_left_when_another_leads_away_from_it() {
        check(
            &[([0.0, 1.0, 0.0], 0.0), ([-1.0, 1.0, 0.0], 0.0)],
            [3.0, -1.0, 0.0],
            [1.0, 1.0, 0.0],
        );
    }

    #[test]
    fn negative_room_pushes_out_by_the_shortest_way() {
        check(&[([0.0, 1.0, 0.0], -0.3), ([1.0, 0.0, 0.0], -0.4)], [0.0; 3], [0.4, 0.3, 0.0]);
    }
}
