//! Movers against movers, where one or both have a box or a model for a body. Two models go through
//! the rooms and the stages, at a few places along their way; any other pair is swept exactly.

use super::pairs::Course;
use super::solid::Solid;
use crate::math::{Bounds, Fraction, Number, Point, Real, Scalar, UNIT_ONE, Vec3};
use crate::model::{Counters, Stages};
use crate::shape::{Separation, TOUCHING};
use crate::world::bumps::{Bump, MOST_PARTING};
use crate::world::{Contents, World};
use crate::{Error, Handle};

/// The most places at which two models are tested in one go.
const MAX_SAMPLES: i32 = 16;

impl<S: Scalar> World<'_, S> {
    /// Chooses which stages run before the exact test of two movers that are models. All do by
    /// default. None changes a result, and snapshots don't hold the choice.
    pub fn set_stages(&mut self, stages: Stages) {
        let Stages { rooms, ellipsoids, tree, layers, vertices } = stages;
        let all = [vertices, layers, tree, ellipsoids, rooms];
        self.contents.core.grid.skipped = all.iter().fold(0, |set, &on| set << 1 | u8::from(!on));
    }

    /// How many pairs each stage has settled in looking for bumps, since the world was made.
    /// Snapshots don't hold the counts.
    pub fn counters(&self) -> Counters {
        self.scratch.counters
    }

    /// The number of the room of a level that a point is in.
    pub fn room(&self, level: Handle, point: Vec3<S>) -> Result<u32, Error> {
        self.contents.level(level).ok_or(Error::StaleHandle)?.1.room_at(point)
    }
}

impl<S: Scalar> Contents<'_, S> {
    #[inline]
    pub(super) fn bump_props(
        &self,
        [i, j]: [usize; 2],
        wishes: [Point; 2],
        counters: &mut Counters,
    ) -> Option<Bump<S>> {
        let closing = wishes[0] - wishes[1];
        let (share, Separation { normal, distance }) =
            self.first_overlap([i, j], (self.mover(i).centre, closing), 0, counters)?;
        let toward = -closing.height::<S>(normal);
        // What they would still close by counts in full, and what was there before only so far.
        let depth = (toward.times(S::Unit::ONE - share) - distance)
            .lesser(S::from_raw(MOST_PARTING) + toward);
        let time = S::Unit::ONE - depth.fraction_of(toward.greater(depth));
        Some(Bump { normal, depth, time })
    }

    #[inline]
    pub(super) fn props_pass(&self, [i, j]: [usize; 2], (from, to): (Point, Point)) -> bool {
        let (path, thinner) =
            ((self.mover(j).centre + from, to - from), if from == to { 0 } else { TOUCHING });
        let overlap = self.first_overlap([i, j], path, thinner, &mut Counters::default());
        overlap.is_some()
    }

    /// The share of a move at which one mover is first found to meet another, and how they then lie.
    #[inline(never)]
    fn first_overlap(
        &self,
        [i, j]: [usize; 2],
        (start, offset): (Point, Point),
        thinner: i32,
        counters: &mut Counters,
    ) -> Option<(S::Unit, Separation<S>)> {
        let (mover, other) = (self.mover(i), self.mover(j));
        let here = self.body_bounds((i, mover)).moved(start - mover.centre);
        let swept = here.union(here.moved(offset)).grown(Point::splat(TOUCHING));
        let other_bounds = self.body_bounds((j, other));
        let (mut a, b) = (self.body_at(i, mover.size, start), self.body((j, other)));
        let stride = a.thinness() + b.thinness();
        let (Solid::Model(own), Solid::Model(theirs)) = (&mut a, &b) else {
            if !swept.meets(&other_bounds) {
                return None;
            }
            if let Some(meeting) = a.nearest(&b, -S::from_raw(thinner), u16::MAX, false) {
                let (normal, distance) = (meeting.impact.normal, meeting.impact.distance);
                return Some((S::Unit::ZERO, Separation { normal, distance }));
            }
            let course = Course::new(offset, thinner)?;
            let impact = a.sweep(&b, &course, u16::MAX)?.impact;
            return Some((
                impact.distance.fraction_of(course.length),
                Separation { normal: impact.normal, distance: S::ZERO },
            ));
        };
        let stages = self.stages();
        if stages.rooms && !self.share_a_room(&swept, &other_bounds) {
            counters.rooms = counters.rooms.wrapping_add(1);
            return None;
        }
        let reach = mover.size.z + other.size.z;
        for share in samples(start - other.centre, offset, reach, stride) {
            own.position = start + offset.scaled::<S>(share);
            let touch = theirs.touch(own, stages, counters);
            if let Some(touch) = touch.filter(|touch| touch.depth > S::from_raw(thinner)) {
                return Some((share, Separation { normal: touch.normal, distance: -touch.depth }));
            }
        }
        None
    }

    fn stages(&self) -> Stages {
        let is_on = |bit: u8| self.core.grid.skipped >> bit & 1 == 0;
        Stages {
            rooms: is_on(0),
            ellipsoids: is_on(1),
            tree: is_on(2),
            layers: is_on(3),
            vertices: is_on(4),
        }
    }

    /// Rooms fill all of space, so boxes that meet share one in every level.
    #[inline(never)]
    fn share_a_room(&self, a: &Bounds, b: &Bounds) -> bool {
        self.solid_levels().all(|(_, level)| level.rooms.touched(a) & level.rooms.touched(b) != 0)
    }
}

/// Shares of a move, about `stride` apart, over the part of it that is within `reach` of the origin.
#[inline]
fn samples<S: Scalar>(
    start: Point,
    offset: Point,
    reach: i32,
    stride: S,
) -> impl Iterator<Item = S::Unit> {
    let (direction, length) = offset.metres::<S>().split().unwrap_or_default();
    let (nearest, reach) = (-start.height::<S>(direction), S::from_raw(reach));
    let (first, last) =
        ((nearest - reach).fraction_of(length), (nearest + reach).fraction_of(length));
    let count = (length.times(last - first).to_raw() / (stride.to_raw() / 2).max(1) + 1)
        .max(1)
        .min(MAX_SAMPLES);
    (1..=count)
        .map(move |index| first + (last - first).times(S::Unit::from_raw(UNIT_ONE / count * index)))
}
