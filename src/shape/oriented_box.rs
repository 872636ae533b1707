//! A turned box about the origin, in closed form.

use super::upright::{Separation, Upright};
use crate::math::{Arithmetic, Dir, Number, Point, Rotation, Vec3, millimetres};

/// The least distance from a core at which a direction can be trusted.
pub(super) const NEAREST: i32 = millimetres(50);

/// A box that is turned about its centre, which is the origin.
#[derive(Clone, Copy, Debug)]
pub struct OrientedBox<S: Arithmetic> {
    pub axes: [Dir<S>; 3],
    /// How far it reaches each way along each.
    pub half: [S; 3],
}

impl<S: Arithmetic> OrientedBox<S> {
    /// A box that reaches `half` each way before it is turned.
    pub fn new(rotation: &Rotation<S>, half: Point) -> Self {
        Self { axes: rotation.columns().to_array(), half: half.metres::<S>().to_array() }
    }

    /// How far it reaches in a direction.
    pub fn reach(&self, direction: Dir<S>) -> S {
        let shares = Vec3::from(self.axes).map(|axis| direction.dot(axis).abs());
        Vec3::from(self.half).dot(shares)
    }

    /// Whether a point is inside it.
    pub fn contains(&self, point: Vec3<S>) -> bool {
        self.axes.iter().zip(self.half).all(|(&axis, half)| point.dot(axis).abs() <= half)
    }

    /// The corner that lies farthest in a direction.
    pub fn support(&self, direction: Dir<S>) -> Vec3<S> {
        self.axes.iter().zip(self.half).fold(Vec3::ZERO, |corner, (&axis, half)| {
            corner.plus(axis, if direction.dot(axis) < S::Unit::ZERO { -half } else { half })
        })
    }

    /// The separation of a sphere from it, or of a capsule if it stands level, unless the core of that is
    /// inside it or nearly so.
    pub fn level_separation(&self, upright: &Upright<S>, centre: Vec3<S>) -> Option<Separation<S>> {
        let ([x, y, z], mut half) = (self.axes, Vec3::from(self.half));
        let is_level = y.x == S::Unit::ZERO && y.z == S::Unit::ZERO;
        if upright.disc_radius != S::ZERO || !(is_level || upright.half_height == S::ZERO) {
            return None;
        }
        half.y = half.y + upright.half_height;
        let local = Vec3::from(self.axes).map(|axis| centre.dot(axis));
        let (way, length) = local.zip(half, |at, half| at - at.clamp(-half, half)).normalize();
        let normal = x.times(way.x).plus(y, way.y).plus(z, way.z);
        // So near, rounding would tilt the normal.
        (length > S::from_raw(NEAREST))
            .then_some(Separation { normal, distance: length - upright.convex_radius })
    }

    /// The separation of an upright from the face that it is farthest before, if the upright is nearest
    /// to the box within that face, or if the face is over `far` away.
    pub fn face_separation(
        &self,
        upright: &Upright<S>,
        centre: Vec3<S>,
        far: S,
    ) -> Option<Separation<S>> {
        let (mut best, mut best_axis) =
            (Separation { normal: Vec3::ZERO, distance: -S::FARTHEST }, 0);
        for (index, (&axis, half)) in self.axes.iter().zip(self.half).enumerate() {
            let height = centre.dot(axis);
            let distance = height.abs() - half - upright.reach(axis);
            if distance > best.distance {
                let normal = if height < S::ZERO { -axis } else { axis };
                (best, best_axis) = (Separation { normal, distance }, index);
            }
        }
        if best.distance > far {
            return Some(best);
        }
        let contact = centre + upright.contact(&best, -centre.y);
        let mut sides = self.axes.iter().zip(self.half).enumerate();
        let is_on_face = sides
            .all(|(index, (&axis, half))| index == best_axis || contact.dot(axis).abs() <= half);
        // Once its core is in the box, an edge may be the shorter way out.
        (is_on_face && best.distance + upright.convex_radius >= S::ZERO).then_some(best)
    }
}
