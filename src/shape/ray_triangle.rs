//! A ray against a triangle, with no leak between neighbours.
//!
//! Each corner is sheared so that the ray becomes the origin of a plane. A shared corner lands on
//! the same bits for both triangles, and a shared edge's test is the exact negative of its
//! neighbour's, so a ray that misses one hits the other.

use crate::math::{Arithmetic, Dir, Number, Point, Real};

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
    #[inline(always)]
    pub fn hit(&self, corners: &[Point; 3]) -> Option<S> {
        let sheared = |corner: &Point| {
            let [u, v, depth] = pick(corner.to_array(), self.axes);
            let depth = S::from_raw(depth);
            (
                S::from_raw(u) - depth.times(self.shear[0]),
                S::from_raw(v) - depth.times(self.shear[1]),
                depth,
            )
        };
        let (a, b, c) = (sheared(&corners[0]), sheared(&corners[1]), sheared(&corners[2]));
        let side = |p: (S, S, S), q: (S, S, S)| p.0.wide(q.1) - p.1.wide(q.0);
        let (near_a, near_b, near_c) = (side(b, c), side(c, a), side(a, b));
        let (least, most) =
            (near_a.lesser(near_b).lesser(near_c), near_a.greater(near_b).greater(near_c));
        if (least < S::Wide::ZERO) == (most > S::Wide::ZERO) {
            return None;
        }
        let whole = (near_a + near_b + near_c).magnitude();
        let share = |part: S::Wide| S::wide_fraction(part.magnitude(), whole);
        let depth = a.2 + S::sum2(b.2 - a.2, share(near_b), c.2 - a.2, share(near_c));
        let ahead = if self.lead < S::Unit::ZERO { -depth } else { depth };
        (ahead >= S::ZERO).then(|| ahead.over(self.lead.magnitude()))
    }
}

#[inline(always)]
fn pick<T: Copy>([x, y, z]: [T; 3], axes: [u8; 3]) -> [T; 3] {
    let parts = [x, y, z, z];
    [
        parts[usize::from(axes[0] & 3)],
        parts[usize::from(axes[1] & 3)],
        parts[usize::from(axes[2] & 3)],
    ]
}
