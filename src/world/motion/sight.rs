//! Seeing how far ahead the faces go on that a walker touches.

use super::plane::Plane;
use super::region::FLATNESS;
use crate::math::{Arithmetic, Corners, Point};
use crate::shape::{Separation, Upright};

/// A triangle carries a face on by at most this many strides. They are no longer in all than the
/// walker's radius, so it skips no hole that would matter.
pub const BRIDGE: u32 = 4;

/// A mover, and the repeats of its stride that it is looking ahead for.
#[repr(C)]
pub struct Sight<S> {
    pub ahead: u32,
    pub stride: Point,
    pub body: Upright<S>,
    pub skin: S,
}

impl<S: Arithmetic> Sight<S> {
    /// Whether a triangle lies wholly behind a plane. One that lies in it carries its face on.
    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    pub fn is_hidden(&self, plane: &mut Plane<S>, corners: &Corners<S>, surface: u16) -> bool {
        let is_hidden = corners.are_within(&plane.normal, plane.hides);
        if is_hidden
            && plane.origin.lasts() < self.ahead
            && plane.origin.surface == surface
            && corners.are_within(&-plane.normal, S::from_raw(2 * FLATNESS) - plane.hides)
        {
            self.follow(plane, corners, false);
        }
        is_hidden
    }

    /// Notes the last repeat that starts over a triangle in a plane. The one that the mover `is_over`
    /// now holds all those before that.
    #[inline(never)]
    pub fn follow(&self, plane: &mut Plane<S>, corners: &Corners<S>, is_over: bool) {
        let (mut low, mut high) = (if is_over { 0 } else { plane.origin.lasts() }, self.ahead);
        if plane.origin.lasts() >= high {
            return;
        }
        let face = Separation { normal: plane.normal, distance: plane.gap + self.skin };
        let (foot, mut count) = (self.body.foot(corners, &face), high);
        while low < high {
            if !is_over {
                count = high.min(low + BRIDGE);
            }
            if corners.hold(&face.normal, &(foot + self.stride.repeated(count).metres())) {
                low = count;
            } else {
                high = if is_over { count - 1 } else { 0 };
            }
            count = (low + high).div_ceil(2);
        }
        plane.origin.set_lasts(low.max(plane.origin.lasts()));
    }
}
