//! Seeing how far ahead the faces go on that a walker touches.

use super::plane::{Origin, Plane};
use super::region::FLATNESS;
use crate::math::{Arithmetic, Corners, Point, Vec3};
use crate::shape::{Separation, Upright};

/// A triangle carries a face on by at most this many strides. They are no longer in all than the
/// walker's radius, so it skips no hole that would matter.
pub const BRIDGE: u32 = 4;

/// A mover, and the repeats of its stride that it is looking ahead for.
#[repr(C)]
pub struct Sight<S> {
    pub ahead: u32,
    pub stride: Point,
    /// All the strides, in metres. The box of moves is swept along this.
    pub path: Vec3<S>,
    pub body: Upright<S>,
    pub skin: S,
}

impl<S: Arithmetic> Sight<S> {
    /// Whether a triangle lies wholly behind a plane. One that lies in it carries its face on.
    pub fn is_hidden(&self, plane: &mut Plane<S>, corners: &Corners<S>, surface: u16) -> bool {
        if !corners.are_within(&plane.normal, plane.hides) {
            return false;
        }
        if plane.origin.lasts() < self.ahead
            && plane.origin.surface == surface
            && corners.are_within(&-plane.normal, S::from_raw(2 * FLATNESS) - plane.hides)
        {
            self.follow(plane, corners);
        }
        true
    }

    /// Lets a triangle in a plane carry its face on, if it comes soon enough.
    pub fn follow(&self, plane: &mut Plane<S>, corners: &Corners<S>) {
        let lasts = plane.origin.lasts();
        if lasts < self.ahead {
            let face = Separation { normal: plane.normal, distance: plane.gap + self.skin };
            self.stays_over(corners, &face, self.ahead.min(lasts + BRIDGE), &mut plane.origin);
        }
    }

    /// Whether the mover is over a face after that many repeats. If so, it notes the last that starts
    /// over it.
    pub fn stays_over(
        &self,
        corners: &Corners<S>,
        face: &Separation<S>,
        count: u32,
        origin: &mut Origin,
    ) -> bool {
        let (foot, left) = (self.body.foot(corners, face), self.ahead - count);
        let moved;
        let mut from = &foot;
        if count > 0 {
            moved = foot + self.stride.repeated(count).metres();
            from = &moved;
        }
        let to = || foot + self.path;
        let Some(share) = corners.hold_toward(&face.normal, from, to) else { return false };
        origin.set_lasts(count + (S::scale_raw((left << 8) as i32, share) as u32 >> 8));
        true
    }
}
