//! Telling a step from a wall or a steep slope.
//!
//! A steep contact is a step if there is a tread near it, no lower than it and within step height,
//! or if it is the crest of something low, such as a sill.

use super::Mobile;
use super::region::Plane;

use crate::asset::mesh::Facet;
use crate::math::{
    Arithmetic, Bounds, Fraction, METRE, Number, Real, Scalar, Vec3, millimetres, thousandths,
};
use crate::shape::{Polygon, Separation, Triangle};
use crate::world::mover::from_short;

/// How far from a contact, along X and along Z, the top of a step is looked for.
pub const NEAR: i32 = millimetres(150);
/// A crest is about as high within this distance as it is within [`NEAR`].
pub const NEARER: i32 = millimetres(50);
const CREST_RISE: i32 = millimetres(20);
/// The error allowed in comparing heights.
pub const LEVEL: i32 = millimetres(1);
/// A riser may overhang by this much of its normal.
const OVERHANG: i32 = thousandths(50);

/// Lower than anything that is near a contact.
const NOTHING: i32 = -8192 * METRE;

/// The heights of what lies around a contact, measured from the contact.
pub struct Ledge<S: Arithmetic> {
    /// The highest that a step's top may be.
    pub limit: S,
    pub least_up: S::Unit,
    /// The top of the highest tread, or [`NOTHING`].
    tread: S,
    /// The top of everything within [`NEAR`], and within [`NEARER`], or the same.
    tops: [S; 2],
    /// Whether a wall within [`NEARER`] goes on past the limit. Any tread is then buried in it, as
    /// the top of a low block is under the next.
    pub is_covered: bool,
    /// Whether that is looked for. It is only worth the work once a step has been found.
    seeks_cover: bool,
}

impl<S: Arithmetic> Ledge<S> {
    /// Takes a triangle, given as offsets from the contact.
    pub fn show(&mut self, facet: &Facet) {
        if self.is_covered {
            return;
        }
        let Triangle { corners, normal } = &Triangle::<S>::new(&facet.corners);
        let is_tread = normal.y.magnitude() >= self.least_up;
        let may_cover = self.seeks_cover && !is_tread && !corners.are_within(&Vec3::UP, self.limit);
        let mut polygon = Polygon::new(corners);
        for (which, &reach) in [NEAR, NEARER].iter().enumerate() {
            // Once there is a tread or something too tall, there can be no crest.
            let may_be_crest = self.tread < -S::from_raw(LEVEL) && self.tops[0] <= self.limit;
            if !(if self.seeks_cover {
                may_cover
            } else {
                may_be_crest || (is_tread && which == 0)
            }) {
                return;
            }
            polygon.clip_to_slab(0, S::from_raw(reach));
            polygon.clip_to_slab(2, S::from_raw(reach));
            let (mut bottom, mut top) = (S::FARTHEST, S::from_raw(NOTHING));
            for corner in &polygon.corners {
                (bottom, top) = (bottom.lesser(corner.y), top.greater(corner.y));
            }
            if bottom > self.limit {
                return;
            }
            self.tops[which % 2] = self.tops[which % 2].greater(top);
            if is_tread && which == 0 {
                self.add_tread(top.lesser(self.limit));
            }
            self.is_covered = which == 1 && may_cover && top > self.limit;
        }
    }

    /// Takes ground at that height.
    pub fn add_tread(&mut self, height: S) {
        if height <= self.limit {
            self.tread = self.tread.greater(height);
        }
    }

    /// The top of the step, or [`NOTHING`] if it is none.
    fn top(&self) -> S {
        let [near, nearer] = self.tops;
        if self.is_covered {
            S::from_raw(NOTHING)
        } else if self.tread >= -S::from_raw(LEVEL) {
            self.tread
        } else if near <= self.limit.lesser(nearer + S::from_raw(CREST_RISE)) {
            near
        } else {
            S::from_raw(NOTHING)
        }
    }
}

impl<S: Scalar> Mobile<'_, '_, '_, '_, S> {
    /// How far the mover has to rise to stand on the highest step that hinders a run, and the set of
    /// all such steps.
    #[inline(always)]
    pub(super) fn find_steps(&self, run: &Vec3<S>) -> (S, u32) {
        let (region, mut highest, mut steps) = (&self.region, S::ZERO, 0);
        let upright = region.leaning(-S::Unit::from_raw(OVERHANG));
        let mut left = region.forbidding(run) & upright & !region.ground;
        while let (bit, Some(plane)) = (left & left.wrapping_neg(), region.take(&mut left)) {
            let rise = self.step_rise(plane);
            if rise > S::ZERO {
                (highest, steps) = (highest.greater(rise), steps | bit);
            }
        }
        (highest, steps)
    }

    /// If a steep plane is a step, how far the mover must rise to stand on it. If not, that is no more
    /// than zero.
    #[inline(never)]
    pub(super) fn step_rise(&self, plane: &Plane<S>) -> S {
        let (mover, region, mut contact) = (&*self.mover, &self.region, self.contact(plane));
        let feet = -(mover.size.y + mover.size.z + i32::from(mover.skin));
        // A step is measured from the edge that the mover stands on, or from the height that the ramp
        // under it has there.
        let (mut footing, mut ground) = (S::from_raw(feet), region.ground);
        while let Some(ground) = region.take(&mut ground) {
            if ground.gap <= region.skin {
                let foot = self.contact(ground);
                let rise = (foot - contact).flat().along(ground.normal).over(ground.normal.y);
                footing =
                    footing.greater(if ground.origin.is_face() { foot.y + rise } else { foot.y });
            }
        }
        let reached = footing.to_raw() + from_short(mover.step_height);
        let highest = S::from_raw(reached.max(feet + from_short(mover.climb)) + LEVEL);
        if contact.y > highest || mover.step_height == 0 || self.contents.is_prop(self.slot) {
            return S::ZERO;
        }
        // A tread's own edge needs no search, unless the mover meets it side on.
        let is_lip = plane.origin.is_tread() && plane.normal.y > S::Unit::from_raw(OVERHANG);
        let top = if is_lip { S::ZERO } else { self.top_near(plane, &mut contact, highest) };
        contact.y + top - S::from_raw(feet)
    }

    #[inline]
    fn contact(&self, plane: &Plane<S>) -> Vec3<S> {
        let separation =
            Separation { normal: plane.normal, distance: plane.gap + self.region.skin };
        self.region.sight.body.contact(&separation, -self.region.sight.body.half)
    }

    /// How far above a contact the top of a step is. The contact is moved to where that is looked for.
    #[inline(never)]
    fn top_near(&self, plane: &Plane<S>, contact: &mut Vec3<S>, highest: S) -> S {
        if plane.origin.is_face() {
            // A round foot that is just past a face's upper edge is still measured from the face.
            contact.y = contact.y - S::from_raw(self.mover.size.z >> 5);
        }
        let (limit, up, nothing) = (highest - contact.y, plane.normal.y, S::from_raw(NOTHING));
        let (least_up, tops) = (self.region.least_up, [nothing; 2]);
        let mut ledge =
            Ledge { limit, least_up, tread: nothing, tops, is_covered: false, seeks_cover: false };
        if plane.origin.is_face() && up > S::Unit::from_raw(OVERHANG) {
            // A sloping face has no crest here, and its tread lies some way up it.
            let back = limit.half().times(up).over(S::Unit::ONE - up.times(up));
            contact.go(&plane.normal.flat(), -back.lesser(S::from_raw(NEAR)));
            ledge.tops[0] = S::FARTHEST;
        }
        let origin = self.mover.centre + contact.to_point();
        for &reach in &[NEAR, NEARER] {
            let mut bounds = Bounds::cube(&origin, reach);
            (bounds.min.y, bounds.max.y) = (origin.y - LEVEL, origin.y + limit.to_raw());
            for (_, level) in self.contents.solid_levels() {
                level.mesh.near(&bounds, origin, self.mover.mask, &mut |facet| ledge.show(facet));
            }
            if let Some(props) = self.contents.props {
                props.survey_ledge(self.contents, self.slot, &bounds, &origin, &mut ledge);
            }
            if ledge.top() == nothing {
                break;
            }
            ledge.seeks_cover = true;
        }
        ledge.top()
    }
}
