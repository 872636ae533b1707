//! A triangle, seen from the shape that it is tested against.

use bytemuck::Zeroable;

use crate::math::simd::{Lanes, PASSES, signs, splat};
use crate::math::{Arithmetic, Corners, Dir, Fraction, MinMax, Number, Vec3};

/// A triangle's corners as offsets, and its normal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Triangle<S: Arithmetic> {
    /// Anticlockwise, seen from the front.
    pub corners: Corners<S>,
    /// Out of the front, or zero if the corners lie on one line.
    pub normal: Dir<S>,
}

impl<S: Arithmetic> Triangle<S> {
    /// From integer corners.
    pub fn new(corners: &Corners<i32>) -> Self {
        Self { corners: corners.metres(), normal: Self::normal_of(corners) }
    }

    /// Worked out in integers: rounded edges would tilt a long, thin triangle by centimetres.
    pub fn normal_of(corners: &Corners<i32>) -> Dir<S> {
        S::normalize_exact(&Self::cross_of(corners)).0
    }

    /// The cross product of two edges.
    pub fn cross_of(corners: &Corners<i32>) -> Vec3<i64> {
        let [a, b, c] = &corners.points();
        // Not `-`, which is a call in a build for size.
        let edge = |to: &Vec3<i32>| to.zip(*a, |to, from| to - from);
        edge(b).exact_cross(edge(c))
    }

    /// Whether a point in its plane is inside it or on an edge.
    pub fn holds(&self, point: Vec3<S>) -> bool {
        self.corners.hold(&self.normal, &point)
    }
}

/// For each edge of a triangle, twice the area that a point makes with it.
type Sides<S> = [Lanes<<S as Arithmetic>::Wide>; PASSES];

impl<S: Arithmetic> Corners<S> {
    /// Whether they are around a point, seen along the axis that is nearest to a direction.
    pub(crate) fn hold(&self, direction: &Dir<S>, point: &Vec3<S>) -> bool {
        self.find_sides(direction, point, &mut Zeroable::zeroed())
    }

    /// If they hold a point, the share of the way from it to another that stays among them.
    pub(crate) fn hold_toward(
        &self,
        direction: &Dir<S>,
        from: &Vec3<S>,
        to: impl FnOnce() -> Vec3<S>,
    ) -> Option<S::Unit> {
        let [start, end]: &mut [Sides<S>; 2] = &mut Zeroable::zeroed();
        self.find_sides(direction, from, start).then_some(())?;
        let mut share = S::Unit::ONE;
        if !self.find_sides(direction, &to(), end) {
            let start: &[S::Wide] = bytemuck::must_cast_slice(start);
            let end: &[S::Wide] = bytemuck::must_cast_slice(end);
            for edge in 0..3 {
                // Unless the way meets an edge, more is left than has changed.
                let change = (start[edge] - end[edge]).abs();
                if end[edge].abs() <= change {
                    share = share.min(S::wide_fraction(start[edge].abs(), change));
                }
            }
        }
        Some(share)
    }

    fn find_sides(&self, direction: &Dir<S>, point: &Vec3<S>, sides: &mut Sides<S>) -> bool {
        // The bits of sizes are in their order, and a small processor compares integers sooner.
        let lean = |part: S::Unit| bytemuck::must_cast::<_, u32>(part.abs());
        let (x, y, z) = (lean(direction.x), lean(direction.y), lean(direction.z));
        let (u, v) = if y >= x.max(z) { (0, 2) } else { (1, if x >= z { 2 } else { 0 }) };
        let (at_u, at_v, mut seen) =
            (splat(point.components()[u]), splat(point.components()[v]), 0);
        let (mut next_u, mut next_v) = (self.parts(PASSES - 1, u).1, self.parts(PASSES - 1, v).1);
        for pass in (0..PASSES).rev() {
            let (u, v) = (self.parts(pass, u).0, self.parts(pass, v).0);
            // An edge, not a second corner, is the other factor: f32 would round a small, far
            // triangle away.
            sides[pass] = (u - at_u).wide(next_v - v) - (v - at_v).wide(next_u - u);
            seen |= signs::<S::Wide>(sides[pass]);
            (next_u, next_v) = (u, v);
        }
        seen != 3 && x | y | z != 0
    }
}

#[cfg(test)]
mod tests {
    use crate::math::{Corners, Fixed, METRE, Point, Scalar, Vec3};

    fn shares<S: Scalar>() {
        let place = |[x, z]: [i32; 2]| Point::new(x * METRE, 0, z * METRE);
        for corners in [[[0, 0], [8, 0], [0, 8]], [[0, 0], [0, 8], [8, 0]]] {
            let corners = Corners::from(corners.map(place)).metres::<S>();
            let share = |from, to| {
                let share =
                    corners.hold_toward(&Vec3::UP, &place(from).metres(), || place(to).metres());
                share.map(|share| S::from_unit(share).to_f64())
            };
            assert_eq!(share([1, 1], [3, 2]), Some(1.0));
            assert_eq!(share([1, 1], [13, 1]), Some(0.5));
            // It is past two edges in the end, and meets that along X first.
            assert_eq!(share([2, 1], [-2, -3]), Some(0.25));
            assert_eq!(share([2, 0], [2, -1]), Some(0.0));
            assert_eq!(share([-1, 1], [1, 1]), None);
        }
    }

    #[test]
    fn a_way_is_held_as_far_as_the_first_edge_even_from_the_edge_itself() {
        shares::<f32>();
        shares::<Fixed>();
    }
}
