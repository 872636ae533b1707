//! A ray against a triangle, with no leak between neighbours.
//!
//! Each corner is sheared so that the ray becomes the origin of a plane. A shared corner lands on
//! the same bits for both triangles, and a shared edge's test is the exact negative of its
//! neighbour's, so a ray that misses one hits the other.

use crate::math::{Arithmetic, Corners, Dir, Number, Real, Trio};

/// A ray from the origin, made ready to test against triangles.
#[derive(Clone, Copy, Debug)]
pub struct RaySpace<S: Arithmetic> {
    /// The two axes across the ray, and the one that it runs fastest along.
    axes: [u8; 3],
    /// How far it goes along each of the first two for each metre along the third.
    shear: [S::Unit; 2],
    /// Its direction's part along the third.
    lead: S::Unit,
}

impl<S: Arithmetic> RaySpace<S> {
    /// For a ray with that direction.
    #[inline]
    pub fn new(direction: Dir<S>) -> Self {
        let size = direction.map(Number::magnitude);
        let longest =
            if size.x >= size.y.greater(size.z) { 0 } else { 1 + u8::from(size.z > size.y) };
        let axes = [(longest + 1) % 3, (longest + 2) % 3, longest];
        let [u, v, lead] = pick(direction.to_array(), axes);
        let shear =
            |part: S::Unit| if lead < S::Unit::ZERO { -part } else { part }.over(lead.magnitude());
        Self { axes, shear: [shear(u), shear(v)], lead }
    }

    /// The distance at which the ray meets a triangle, from either side.
    #[inline]
    pub fn hit(&self, corners: &Corners<i32>) -> Option<S> {
        let [u, v, depths] = pick(corners.metres::<S>().to_array(), self.axes);
        let (u, v) = (
            u - depths.times(Trio::splat(self.shear[0])),
            v - depths.times(Trio::splat(self.shear[1])),
        );
        // Each edge's side is the weight of the corner that it faces.
        let sides = u.wide(v.next()) - v.wide(u.next());
        if sides.any_under(S::Wide::ZERO) == sides.any_over(S::Wide::ZERO) {
            return None;
        }
        let whole = (sides.get(0) + sides.get(1) + sides.get(2)).magnitude();
        let share = |edge: usize| S::wide_fraction(sides.get(edge).magnitude(), whole);
        let first = depths.get(0);
        let depth =
            first + S::sum2(depths.get(1) - first, share(2), depths.get(2) - first, share(0));
        let ahead = if self.lead < S::Unit::ZERO { -depth } else { depth };
        (ahead >= S::ZERO).then(|| ahead.over(self.lead.magnitude()))
    }
}

#[inline]
fn pick<T: Copy>([x, y, z]: [T; 3], axes: [u8; 3]) -> [T; 3] {
    let parts = [x, y, z, z];
    [
        parts[usize::from(axes[0] & 3)],
        parts[usize::from(axes[1] & 3)],
        parts[usize::from(axes[2] & 3)],
    ]
}
