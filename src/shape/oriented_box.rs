//! A turned box about the origin, in closed form.

use super::upright::{Separation, Upright};
use crate::math::{Arithmetic, Dir, Number, Vec3};

/// A box that is turned about its centre, which is the origin.
#[derive(Clone, Copy, Debug)]
pub struct OrientedBox<S: Arithmetic> {
    pub axes: [Dir<S>; 3],
    /// How far it reaches each way along each.
    pub half: [S; 3],
}

impl<S: Arithmetic> OrientedBox<S> {
    /// How far it reaches in a direction.
    pub fn reach(&self, direction: Dir<S>) -> S {
        let shares = Vec3::from(self.axes).map(|axis| direction.dot(axis).abs());
        Vec3::from(self.half).dot(shares)
    }

    /// The corner that lies farthest in a direction.
    pub fn support(&self, direction: Dir<S>) -> Vec3<S> {
        self.axes.iter().zip(self.half).fold(Vec3::ZERO, |corner, (&axis, half)| {
            corner.plus(axis, if direction.dot(axis) < S::Unit::ZERO { -half } else { half })
        })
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
