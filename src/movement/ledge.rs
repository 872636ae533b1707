//! Telling a step from a wall or a steep slope.
//!
//! A steep contact is a step if there is a tread near it, no lower than it and within step height of
//! the ground before it, or if it is the crest of something that low, such as a sill. Heights here are in
//! stored units, from the mover's centre.

use super::context::MoveContext;
use super::obstacle::{Class, Face, Landing, Obstacle};
use super::plane::{Feature, Plane, Slope};
use super::shape::Foot;
use crate::math::{
    Aabb, Arithmetic, Fraction, Number, Point, Real, UNIT_ONE, Vec3, millimetres, thousandths,
};
use crate::shape::{Polygon, Separation};

/// How far from a contact, along X and along Z, a tread is looked for.
const NEAR: i32 = millimetres(150);
/// A tread this near to the foot of a wall is buried in it, as the top of a low block is under the next.
const NEARER: i32 = millimetres(50);
/// A crest is no higher within [`NEAR`] than this over what it is within [`NEARER`].
const CREST_RISE: i32 = millimetres(20);
/// Half the width of the square that looks for ground at the very foot of a step.
const NEAREST: i32 = millimetres(5);
/// The error allowed in comparing heights.
const LEVEL: i32 = millimetres(1);
/// A riser may overhang, or lean back, by this much of its normal and still be upright.
const UPRIGHT: i32 = thousandths(50);
/// Ground whose normal has this much Y, in Q2.30, rises by less than a skin under a mover.
const FLAT: i32 = UNIT_ONE - (1 << 14);

/// A square column to look in.
#[derive(Clone, Copy)]
struct Column {
    /// Its Y is not read.
    middle: Point,
    half_width: i32,
    low: i32,
    high: i32,
}

impl<S: Arithmetic> MoveContext<'_, '_, S> {
    /// How far the mover has to rise to stand on the highest step that hinders a run, if any does.
    pub fn find_step(&self, run: Vec3<S>) -> Option<i32> {
        let is_on_ramp = self
            .region
            .each(self.region.ground)
            .any(|ground| ground.normal.y < S::Unit::from_raw(FLAT));
        let walls = if is_on_ramp { 0 } else { self.region.tall };
        let steep = self.region.forbidding(run) & !self.region.ground & !walls;
        let rise = |plane: &Plane<S>| {
            let (foot, contact) = self.step_contact(plane, Vec3::ZERO)?;
            let sole = foot.centre.y - foot.size.lift() - self.rules.skin;
            // No ground that the foot touches is higher than the top of its round part.
            let highest = sole + foot.size.convex_radius + self.rules.step_height;
            let footing = (contact.y <= highest).then(|| self.footing(plane, contact))??;
            Some(self.step_top(plane, contact, footing + self.rules.step_height)? - sole)
        };
        self.region.each(steep).filter_map(rise).max().filter(|&rise| rise > 0)
    }

    /// Whether a steep plane that a move ends against is part of a step, with a tread not far below.
    pub fn is_on_step(&self, plane: &Plane<S>, offset: Vec3<S>) -> bool {
        let height = self.rules.step_height.max(self.rules.snap);
        let top = || {
            let (_, contact) = self.step_contact(plane, offset).filter(|_| leans(plane))?;
            self.step_top(plane, contact, self.tread_below(plane, contact, height)? + height)
        };
        top().is_some()
    }

    /// The foot that meets a plane after a move, and the lowest point at which it does, unless that can't
    /// be a step.
    fn step_contact(&self, plane: &Plane<S>, offset: Vec3<S>) -> Option<(Foot, Point)> {
        if plane.is_mover() || plane.normal.y < -S::Unit::from_raw(UPRIGHT) {
            return None;
        }
        let (foot, mut contact) = self.contact(plane, offset)?;
        if plane.feature == Feature::Face && !leans(plane) {
            // A round foot that is just past a face's upper edge is still measured from the face.
            contact.y -= foot.size.convex_radius / 16;
        }
        Some((foot, contact))
    }

    fn contact(&self, plane: &Plane<S>, offset: Vec3<S>) -> Option<(Foot, Point)> {
        let (foot, distance) =
            (self.shape.foot(plane)?, plane.gap + self.skin() + offset.dot(plane.normal));
        let separation = Separation { normal: plane.normal, distance };
        let contact = foot.size.metres::<S>().contact(&separation, -S::FARTHEST) + offset;
        Some((foot, foot.centre + contact.to_point()))
    }

    /// The height that a step is measured from: that of the edge that the mover stands on, or that of
    /// the ramp under it where the step is, so that a ramp changes nothing.
    fn footing(&self, step: &Plane<S>, contact: Point) -> Option<i32> {
        let height = |ground: &Plane<S>| {
            let (_, touch) = self.contact(ground, Vec3::ZERO)?;
            if ground.feature != Feature::Face {
                return Some(touch.y);
            }
            Some(
                contact.y
                    + (touch - contact).height::<S>(ground.normal).over(ground.normal.y).to_raw(),
            )
        };
        let touching =
            self.region.each(self.region.ground).filter(|ground| ground.gap <= self.skin());
        touching
            .filter_map(height)
            .max()
            .or_else(|| self.tread_below(step, contact, self.rules.step_height))
    }

    /// The height of the tread at the foot of a steep contact, if it is within `depth` of that.
    fn tread_below(&self, plane: &Plane<S>, contact: Point, depth: i32) -> Option<i32> {
        let outward = plane.normal.normalize_flat().0;
        let (low, high) = (contact.y - depth - LEVEL, contact.y - LEVEL);
        // Each square is far enough out to keep off the tread above. The small one finds the top of a ramp.
        let top = [NEAR, NEAREST].into_iter().find_map(|half_width| {
            let middle = contact + outward.offset(S::from_raw(half_width * 3 / 2));
            self.highest(Column { middle, half_width, low, high }, Slope::Ground)
        })?;
        Some(top.min(high))
    }

    /// The top of the step that a contact is on, if it has one that is no higher than `limit`.
    fn step_top(&self, plane: &Plane<S>, contact: Point, limit: i32) -> Option<i32> {
        let high = limit + LEVEL;
        if contact.y > high {
            return None;
        }
        if plane.feature == Feature::Nosing && leans(plane) {
            return Some(contact.y);
        }
        // The top of a sloping face lies some way up it.
        let is_sloping = plane.feature == Feature::Face && leans(plane);
        let up_slope = |rise: i32| {
            let up = plane.normal.y;
            let back = S::from_raw(rise).times(up).over(S::Unit::ONE - up.times(up));
            if is_sloping { contact - plane.normal.offset(back) } else { contact }
        };
        let near = Column {
            middle: up_slope((high - contact.y) / 2),
            half_width: NEAR,
            low: contact.y - LEVEL,
            high,
        };
        let nearer = Column { middle: up_slope(high - contact.y), half_width: NEARER, ..near };
        let riser = self.highest(nearer, Slope::Wall);
        if riser > Some(high) {
            return None;
        }
        if let Some(tread) = self.highest(near, Slope::Ground) {
            return Some(tread.min(high));
        }
        let crest = self.highest(near, Slope::Wall)?;
        (crest <= high && (is_sloping || crest <= riser? + CREST_RISE)).then_some(crest)
    }

    /// The top of the surfaces of one kind that are in a column. It is over the column's own top if one
    /// goes on past that.
    fn highest(&self, column: Column, slope: Slope) -> Option<i32> {
        let Column { middle, half_width, low, high } = column;
        let origin = self.centre() + middle.flat();
        let min = origin + Point::new(-half_width, low, -half_width);
        let within = Aabb { min, max: origin + Point::new(half_width, high, half_width) };
        let mut highest = None;
        self.obstacles.visit(&within, &mut |obstacle| {
            if highest <= Some(high) && obstacle.source().class != Class::Mover {
                highest = highest.max(self.top_in(obstacle, origin, &column, slope));
            }
        });
        highest.filter(|&top| top >= low)
    }

    fn top_in(
        &self,
        obstacle: &Obstacle<'_, S>,
        origin: Point,
        column: &Column,
        slope: Slope,
    ) -> Option<i32> {
        let slope_of =
            |up: S::Unit| if up >= self.cos_slope() { Slope::Ground } else { Slope::Wall };
        match obstacle {
            Obstacle::Face(face) => (slope_of(face.normal.y.abs()) == slope)
                .then(|| top_of_face(face, origin, column))?,
            Obstacle::Convex(piece) => {
                let (centre, depth) =
                    (origin + Point::upward(column.high), column.high - column.low);
                match piece.lower_square(centre, column.half_width, depth) {
                    Landing::Inside if slope == Slope::Wall => Some(i32::MAX),
                    Landing::On(on) if slope == Slope::Wall || slope_of(on.normal.y) == slope => {
                        Some(column.high - on.distance.to_raw())
                    }
                    _ => None,
                }
            }
        }
    }
}

/// Whether a steep plane faces upward enough to rest on.
pub fn leans<S: Arithmetic>(plane: &Plane<S>) -> bool {
    plane.normal.y > S::Unit::from_raw(UPRIGHT)
}

/// The top of the part of a triangle that is over or under a column's square, unless all that is above it.
fn top_of_face<S: Arithmetic>(face: &Face<S>, origin: Point, column: &Column) -> Option<i32> {
    let mut polygon = Polygon::new();
    polygon.add_all(&face.corners_from(origin));
    for axis in [0, 2] {
        polygon.clip_to_slab(axis, S::from_raw(column.half_width));
    }
    let heights = || polygon.corners.iter().map(|corner| corner.y.to_raw());
    heights().max().filter(|_| heights().any(|height| height <= column.high))
}
