//! Telling a step from a wall or a steep slope.
//!
//! A steep contact is a step if there is a tread near it, no lower than it and within step height,
//! or if it is the crest of something low, such as a sill.

use super::Mobile;
use super::region::Plane;
use super::walk::Steps;
use crate::asset::mesh::Facet;
use crate::math::{
    Arithmetic, Bounds, Fraction, Number, Point, Real, Scalar, Vec3, millimetres, thousandths,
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

/// The heights of what lies around a contact, measured from the contact.
pub struct Ledge<S: Arithmetic> {
    /// The highest that a step's top may be.
    pub limit: S,
    least_up: S::Unit,
    /// The top of the highest tread.
    tread: Option<S>,
    /// The top of everything within [`NEARER`], and within [`NEAR`].
    tops: [Option<S>; 2],
    /// Whether a wall within [`NEARER`] goes on past the limit. Any tread is then buried in it, as
    /// the top of a low block is under the next.
    pub is_covered: bool,
    /// Whether that is looked for. It is only worth the work once a step has been found.
    seeks_cover: bool,
}

impl<S: Arithmetic> Ledge<S> {
    /// Takes a triangle, given as offsets from the contact.
    pub fn show(&mut self, facet: &Facet) {
        let is_tread = Triangle::<S>::normal_of(&facet.corners).y.magnitude() >= self.least_up;
        let corners = facet.corners.metres::<S>().points();
        let may_cover =
            self.seeks_cover && !is_tread && corners.iter().any(|corner| corner.y > self.limit);
        if self.is_covered
            || !(may_cover || (!self.seeks_cover && (is_tread || self.may_be_crest())))
        {
            return;
        }
        let mut polygon = Polygon::<S, 7>::new(&corners);
        for (which, reach) in [(1, NEAR), (0, NEARER)] {
            polygon.clip_to_slab(0, S::from_raw(reach));
            polygon.clip_to_slab(2, S::from_raw(reach));
            let Some(first) = polygon.corners.first() else { return };
            let (bottom, top) =
                polygon.corners.iter().fold((first.y, first.y), |(bottom, top), corner| {
                    (bottom.lesser(corner.y), top.greater(corner.y))
                });
            if bottom > self.limit {
                return;
            }
            self.tops[which] = Some(self.tops[which].map_or(top, |other| other.greater(top)));
            if which == 1 && is_tread {
                self.add_tread(top.lesser(self.limit));
            }
            self.is_covered = which == 0 && may_cover && top > self.limit;
            if !(may_cover || self.may_be_crest()) {
                return;
            }
        }
    }

    /// Whether the heights of what is not a tread could still matter.
    fn may_be_crest(&self) -> bool {
        self.tread.is_none() && self.tops[1].is_none_or(|top| top <= self.limit)
    }

    /// Takes ground at that height.
    pub fn add_tread(&mut self, height: S) {
        if height >= -S::from_raw(LEVEL) && height <= self.limit {
            self.tread = Some(self.tread.map_or(height, |other| other.greater(height)));
        }
    }

    /// The top of the step, if it is one.
    fn top(&self) -> Option<S> {
        let crest = || {
            let (nearer, near) = (self.tops[0]?, self.tops[1]?);
            (near <= self.limit && near <= nearer + S::from_raw(CREST_RISE)).then_some(near)
        };
        self.tread.or_else(crest).filter(|_| !self.is_covered)
    }
}

impl<S: Scalar> Mobile<'_, '_, S> {
    /// The steps among the planes that hinder a run.
    #[inline]
    pub(super) fn find_steps(&self, run: Vec3<S>) -> Steps<S> {
        let mut steps = Steps::<S>::default();
        for (index, plane) in self.region.planes.iter().enumerate() {
            if !self.is_walkable(plane)
                && plane.normal.y > -S::Unit::from_raw(OVERHANG)
                && plane.limit().forbids(run)
                && let Some(rise) = self.step_rise(plane)
            {
                steps = Steps { planes: steps.planes | 1 << index, rise: steps.rise.greater(rise) };
            }
        }
        steps
    }

    /// If a steep plane is a step, how far the mover must rise to stand on it.
    #[inline(never)]
    pub(super) fn step_rise(&self, plane: &Plane<S>) -> Option<S> {
        let feet = -S::from_raw(self.mover.extent().y) - self.region.skin;
        let contact = self.contact(plane);
        let climbed = feet + S::from_raw(from_short(self.mover.climb));
        let step_height = S::from_raw(from_short(self.mover.step_height));
        let highest = (self.footing(contact).greater(feet) + step_height).greater(climbed)
            + S::from_raw(LEVEL);
        if contact.y > highest || step_height == S::ZERO || self.contents.is_prop(self.slot) {
            return None;
        }
        // A tread's own edge needs no search, unless the mover meets it side on.
        let is_lip = plane.origin.is_tread && plane.normal.y > S::Unit::from_raw(OVERHANG);
        let top = if is_lip { contact.y } else { self.top_near(plane, contact, highest)? };
        (top > feet).then(|| top - feet)
    }

    fn contact(&self, plane: &Plane<S>) -> Vec3<S> {
        let separation =
            Separation { normal: plane.normal, distance: plane.gap + self.region.skin };
        self.region.body.contact(&separation, -self.region.body.half)
    }

    /// The height that a step at `contact` is measured from: that of the edge that the mover
    /// stands on, or that which the ramp under it has there.
    #[inline]
    fn footing(&self, contact: Vec3<S>) -> S {
        let is_underfoot =
            |plane: &&Plane<S>| self.is_walkable(plane) && plane.gap <= self.region.skin;
        let height = |plane: &Plane<S>| {
            let foot = self.contact(plane);
            if plane.origin.is_face {
                foot.y - (contact - foot).flat().along(plane.normal).over(plane.normal.y)
            } else {
                foot.y
            }
        };
        let lowest = -S::from_raw(self.mover.extent().y) - self.region.skin;
        self.region.planes.iter().filter(is_underfoot).map(height).fold(lowest, Number::greater)
    }

    #[inline(never)]
    fn top_near(&self, plane: &Plane<S>, mut contact: Vec3<S>, highest: S) -> Option<S> {
        if plane.origin.is_face {
            // A round foot that is just past a face's upper edge is still measured from the face.
            contact.y = contact.y - S::from_raw(self.mover.size.z / 32);
        }
        let (limit, mut tops) = (highest - contact.y, [None; 2]);
        if plane.origin.is_face && plane.normal.y > S::Unit::from_raw(OVERHANG) {
            // A sloping face has no crest here, and its tread lies some way up it.
            let back = limit
                .half()
                .times(plane.normal.y)
                .over(S::Unit::ONE - plane.normal.y.times(plane.normal.y));
            contact = contact - plane.normal.flat().by(back.lesser(S::from_raw(NEAR)));
            tops[1] = Some(limit + S::from_raw(LEVEL));
        }
        let origin = self.mover.centre + contact.to_point();
        let bounds = Bounds {
            min: Point::new(-NEAR, -LEVEL, -NEAR),
            max: Point::new(NEAR, limit.to_raw(), NEAR),
        }
        .moved(origin);
        let mut ledge = Ledge {
            limit,
            least_up: self.region.least_up,
            tread: None,
            tops,
            is_covered: false,
            seeks_cover: false,
        };
        self.survey_ledge(&bounds, origin, &mut ledge);
        ledge.top()?;
        ledge.seeks_cover = true;
        self.survey_ledge(
            &bounds.grown(Point::new(NEARER - NEAR, 0, NEARER - NEAR)),
            origin,
            &mut ledge,
        );
        Some(contact.y + ledge.top()?)
    }

    #[inline(never)]
    fn survey_ledge(&self, bounds: &Bounds, origin: Point, ledge: &mut Ledge<S>) {
        for (_, level) in self.contents.solid_levels() {
            level.mesh.near(bounds, origin, self.mover.mask, &mut |facet| ledge.show(facet));
        }
        if let Some(props) = self.contents.props {
            props.survey_ledge(self.contents, (self.slot, self.mover), bounds, origin, ledge);
        }
    }
}
