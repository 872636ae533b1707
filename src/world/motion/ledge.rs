//! Telling a step from a wall or a steep slope.
//!
//! A steep contact is a step if there is a tread near it, no lower than it and within step height,
//! or if it is the crest of something low, such as a sill.

use super::Mobile;
use super::plane::Plane;

use crate::asset::mesh::MeshTriangle;
use crate::math::{
    Aabb, Arithmetic, Fraction, METRE, Number, Point, Real, Scalar, Vec3, metres, millimetres,
    thousandths,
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

/// The heights of what lies around a contact, measured from the contact in stored units.
pub struct Ledge<S: Arithmetic> {
    /// The highest that a step's top may be.
    pub limit: i32,
    pub least_up: S::Unit,
    /// The top of the highest tread, or [`NOTHING`].
    tread: i32,
    /// The top of everything within [`NEAR`], and within [`NEARER`], or the same.
    tops: [i32; 2],
    /// Whether a wall within [`NEARER`] goes on past the limit. Any tread is then buried in it, as
    /// the top of a low block is under the next.
    pub is_covered: bool,
    /// Whether that is looked for. It is only worth the work once a step has been found.
    seeks_cover: bool,
}

impl<S: Arithmetic> Ledge<S> {
    /// Takes a triangle, given as offsets from the contact.
    pub fn show(&mut self, facet: &MeshTriangle) {
        if self.is_covered || (self.seeks_cover && facet.corners.bounds().max.y <= self.limit) {
            return;
        }
        let Triangle { corners, normal } = &Triangle::<S>::new(&facet.corners);
        let (mut is_tread, mut polygon) = (normal.y.abs() >= self.least_up, Polygon::new());
        if self.seeks_cover && is_tread {
            return;
        }
        polygon.add_all(corners);
        let (mut top, mut reach) = (NOTHING, S::from_raw(NEAR));
        for which in 0..2 {
            // Once there is a tread or something too tall, there can be no crest.
            let may_be_crest = (self.tread < -LEVEL) & (self.tops[0] <= self.limit);
            if !(self.seeks_cover | is_tread | may_be_crest) {
                return;
            }
            polygon.clip_to_slab(0, reach);
            polygon.clip_to_slab(2, reach);
            let mut bottom = i32::MAX;
            top = NOTHING;
            for corner in &polygon.corners {
                let height = corner.y.to_raw();
                (bottom, top) = (bottom.min(height), top.max(height));
            }
            if bottom > self.limit {
                return;
            }
            self.tops[which] = self.tops[which].max(top);
            if core::mem::take(&mut is_tread) {
                self.add_tread(top);
            }
            reach = S::from_raw(NEARER);
        }
        self.is_covered = self.seeks_cover && top > self.limit;
    }

    /// Takes ground that reaches up to that height from no higher than the limit.
    pub fn add_tread(&mut self, height: i32) {
        self.tread = self.tread.max(height.min(self.limit));
    }

    /// The top of the step, or [`NOTHING`] if it is none.
    fn top(&self) -> i32 {
        let [near, nearer] = self.tops;
        if self.is_covered {
            NOTHING
        } else if self.tread >= -LEVEL {
            self.tread
        } else if near <= self.limit.min(nearer + CREST_RISE) {
            near
        } else {
            NOTHING
        }
    }
}

impl<S: Scalar> Mobile<'_, '_, '_, '_, S> {
    /// How far the mover has to rise to stand on the highest step that hinders a run, and the set of
    /// all such steps.
    pub(super) fn find_steps(&self, run: &Vec3<S>) -> (S, u32) {
        let (region, mut highest, mut steps) = (&self.region, 0, 0);
        let upright = region.leaning(-S::Unit::from_raw(OVERHANG));
        let mut left = region.forbidding(run) & upright & !region.ground;
        while let (bit, Some(plane)) = (left & left.wrapping_neg(), region.take(&mut left)) {
            let rise = self.step_rise(plane);
            if rise > 0 {
                (highest, steps) = (highest.max(rise), steps | bit);
            }
        }
        (metres(highest), steps)
    }

    /// If a steep plane is a step, how far the mover must rise to stand on it. If not, that is no more
    /// than zero.
    pub(super) fn step_rise(&self, plane: &Plane<S>) -> i32 {
        let (mover, region, mut contact) = (&*self.mover, &self.region, self.contact(plane));
        let feet = -(mover.size.y + mover.size.z + i32::from(mover.skin));
        // A step is measured from the edge that the mover stands on, or from the height that the ramp
        // under it has there.
        let (mut footing, mut ground) = (feet, region.ground);
        while let Some(ground) = region.take(&mut ground) {
            if ground.gap <= region.skin {
                let mut foot = self.contact(ground);
                if ground.origin.is_face() {
                    let under = (foot - contact).height::<S>(ground.normal);
                    foot.y = contact.y + under.over(ground.normal.y).to_raw();
                }
                footing = footing.max(foot.y);
            }
        }
        let reached = footing + from_short(mover.step_height);
        let highest = reached.max(feet + from_short(mover.climb)) + LEVEL;
        if contact.y > highest || mover.step_height == 0 || self.contents.is_prop(self.slot) {
            return 0;
        }
        // A tread's own edge needs no search, unless the mover meets it side on.
        let leans = plane.normal.y > S::Unit::from_raw(OVERHANG);
        let is_lip = plane.origin.is_tread() && leans;
        let top = if is_lip { 0 } else { self.top_near(plane, leans, &mut contact, highest) };
        contact.y + top - feet
    }

    fn contact(&self, plane: &Plane<S>) -> Point {
        let separation =
            Separation { normal: plane.normal, distance: plane.gap + self.region.skin };
        self.region.sight.body.contact(&separation, -self.region.sight.body.half).to_point()
    }

    /// How far above a contact the top of a step is. The contact is moved to where that is looked for.
    fn top_near(&self, plane: &Plane<S>, leans: bool, contact: &mut Point, highest: i32) -> i32 {
        let (least_up, tops) = (self.region.least_up, [NOTHING, NOTHING]);
        let limit = highest - contact.y;
        let mut ledge =
            Ledge { limit, least_up, tread: NOTHING, tops, is_covered: false, seeks_cover: false };
        if plane.origin.is_face() {
            // A round foot that is just past a face's upper edge is still measured from the face.
            let lower = self.mover.size.z >> 5;
            ledge.limit += lower;
            if leans {
                // A sloping face has no crest here, and its tread lies some way up it.
                let up = plane.normal.y;
                let back =
                    metres::<S>(ledge.limit >> 1).times(up).over(S::Unit::ONE - up.times(up));
                *contact += plane.normal.offset(-back.min(S::from_raw(NEAR)));
                ledge.tops[0] = i32::MAX;
            }
            contact.y = highest - ledge.limit;
        }
        let origin = self.mover.centre + *contact;
        loop {
            let mut bounds = Aabb::cube(&origin, if ledge.seeks_cover { NEARER } else { NEAR });
            (bounds.min.y, bounds.max.y) = (origin.y - LEVEL, origin.y + ledge.limit);
            for (_, level) in self.contents.solid_levels() {
                level.mesh.near(&bounds, origin, self.mover.mask, &mut |facet| ledge.show(facet));
            }
            if let Some(props) = self.contents.props {
                props.survey_ledge(self.contents, self.slot, &bounds, &origin, &mut ledge);
            }
            let top = ledge.top();
            if top == NOTHING || ledge.seeks_cover {
                return top;
            }
            ledge.seeks_cover = true;
        }
    }
}
