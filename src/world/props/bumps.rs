//! Movers against movers, where one or both have a box or a model for a body. Two models that close
//! slowly go through the rooms and the stages, where they end; any other pair is swept exactly.

use super::solid::Solid;
use super::trial::{Kind, Trial};
use crate::math::{Aabb, Fraction, Number, Point, Scalar, Vec3};
use crate::model::{Counters, DEPTH, ROOMS, Stages, Test};
use crate::shape::TOUCHING;
use crate::world::bumps::{Bump, MOST_PARTING};
use crate::world::definition::placed;
use crate::world::mover::Mover;
use crate::world::{Contents, World};
use crate::{Error, Handle};

impl<S: Scalar> World<'_, S> {
    /// Chooses which stages run before the exact test of two movers that are models. All do by
    /// default. None changes a result, and snapshots don't hold the choice.
    pub fn set_stages(&mut self, stages: Stages) {
        self.contents.core.grid.skipped = (stages.bits() ^ Stages::default().bits()) as u8;
    }

    /// How many pairs each stage has settled in looking for bumps, since the world was made.
    /// Snapshots don't hold the counts.
    pub fn counters(&self) -> Counters {
        self.scratch.counters
    }

    /// The number of the room of a level that a point is in. Rooms fill all of space.
    pub fn room(&self, level: Handle, point: Vec3<S>) -> Result<u32, Error> {
        let (_, level) = self.contents.level(level).ok_or(Error::StaleHandle)?;
        Ok(level.rooms.at(placed(point)?))
    }
}

impl<S: Scalar> Contents<'_, S> {
    /// How one mover runs into another as its centre goes from a place by an offset, by the first place
    /// at which they are found to overlap. With no `report` it is a test for a touch, which one
    /// that only brushes past fails.
    pub(super) fn bump_props(
        &self,
        [i, j]: &[usize; 2],
        path: &[Point; 2],
        report: Option<(&mut Counters, &mut Bump<S>)>,
    ) -> bool {
        let ([start, offset], (counters, bump)) = (path, report.unzip());
        let thinner = if counters.is_some() || offset.is_within(0) { 0 } else { TOUCHING };
        let (mover, other) = (self.mover(*i), self.mover(*j));
        let (a, b) = (&mut self.body(mover, start), &self.body(other, &other.centre));
        let are_models = matches!((&*a, b), (Solid::Model(_), Solid::Model(_)));
        if !self.may_meet([mover, other], path, are_models) {
            if let (Some(counters), true) = (counters, are_models) {
                counters.rooms = counters.rooms.wrapping_add(1);
            }
            return false;
        }
        // `left` is the share of the move that is still to come when they are `depth` deep.
        let (normal, depth, left);
        if are_models
            && offset.is_within((a.thinness() + b.thinness()) >> 1)
            && let (Solid::Model(own), Solid::Model(theirs)) = (&mut *a, b)
        {
            own.position += *offset;
            let mut test = Test::new(theirs, self.stages() | DEPTH, counters);
            test.against_model(own);
            (normal, depth, left) = (test.deepest.normal, test.deepest.depth, S::Unit::ZERO);
            if depth <= S::from_raw(thinner) {
                return false;
            }
        } else {
            let mut trial = Trial::<S>::new(Kind::Blocking, u16::MAX, -thinner);
            if trial.run(a, b) {
                (depth, left) = (-trial.strike.distance, S::Unit::ONE);
            } else {
                trial.thinner = thinner;
                let length = trial.aim(offset);
                if offset.is_within(0) || !trial.run(a, b) {
                    return false;
                }
                (depth, left) = (S::ZERO, (length - trial.strike.distance).fraction_of(length));
            }
            normal = trial.strike.normal;
        }
        let Some(bump) = bump else { return true };
        let toward = -offset.height::<S>(normal);
        // What they would still close by counts in full, and what was there before only so far.
        let depth = (toward.times(left) + depth).min(S::from_raw(MOST_PARTING) + toward);
        let time = S::Unit::ONE - depth.fraction_of(toward.max(depth));
        *bump = Bump { normal, depth, time };
        true
    }

    /// Rooms fill all of space, so boxes that meet share one in every level.
    fn may_meet(
        &self,
        [mover, other]: [&Mover; 2],
        [start, offset]: &[Point; 2],
        are_models: bool,
    ) -> bool {
        let swept = self.body_bounds(mover, &Aabb::between(*start, *start + *offset));
        let other = self.body_bounds(other, &Aabb::cube(&other.centre, TOUCHING));
        if !are_models {
            return swept.overlaps(&other);
        }
        if self.stages() & ROOMS != 0 {
            for (_, level) in self.solid_levels() {
                if level.rooms.touched(&swept) & level.rooms.touched(&other) == 0 {
                    return false;
                }
            }
        }
        true
    }

    /// A bit for each of the stages that is on.
    fn stages(&self) -> u32 {
        u32::from(self.core.grid.skipped) ^ Stages::default().bits()
    }
}
