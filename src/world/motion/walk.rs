//! A walker's move across the ground. Ground lifts it without slowing it; anything steeper is a
//! vertical wall to it, unless it is a step.

use super::Mobile;
use super::fit::{Limits, SLACK, fit};
use crate::math::{Arithmetic, Dir, MinMax, Number, Real, Scalar, Vec3, thousandths};
use crate::world::mover::to_short;

/// Ground that leans less than 45 degrees never asks for more lift than the move is long.
pub(super) const GENTLE: i32 = thousandths(707);
/// A plane whose normal is less horizontal than this, in Q2.30, is no wall.
const LEVEL: i32 = 1 << 12;
/// The most times that a walk is fitted again, for a ceiling that the ground would lift it into.
const REFITS: usize = 3;

impl<S: Scalar> Mobile<'_, '_, '_, '_, S> {
    /// Walks, and then rises or falls, as one straight move.
    pub(super) fn walk(&mut self, wish: &Vec3<S>) {
        let (region, run) = (&self.region, wish.flat());
        let (mut offset, length) = (run, run.length());
        offset.y = -region.drop_on(&run, region.ground, S::ZERO).0;
        let is_hindered = region.first(!region.ground).is_some()
            && (region.forbidding(&run) | region.forbidding(&offset)) & !region.ground != 0;
        if (is_hindered || offset.y > length)
            && self.walk_hindered(&run, length, wish.y, &mut offset)
        {
            self.commit(&offset);
        } else {
            self.mover.climb = 0;
            self.rise_or_fall(&mut offset, wish.y);
        }
    }

    /// Finds the walk among walls, ceilings and steps, and says whether it is climbing one.
    fn walk_hindered(
        &mut self,
        run: &Vec3<S>,
        length: S,
        wished_rise: S,
        offset: &mut Vec3<S>,
    ) -> bool {
        let may_climb = wished_rise <= S::ZERO && self.is_grounded();
        let (rise, mut steps) = if may_climb { self.find_steps(run) } else { (S::ZERO, 0) };
        let region = &self.region;
        let most = rise.min(length).min(S::from_raw(region.moves.max.y));
        let (step_lift, _) = region.run_on(&Vec3::ZERO, &Vec3::UP, u32::MAX, most);
        self.fit_walk(run, length, (steps, step_lift), offset);
        // What is left of a run into a corner is only rounding, and would make the mover shiver.
        if offset.max_abs() <= S::from_raw(2 * SLACK) {
            *offset = Vec3::ZERO;
        }
        let (level, binding) = (offset.flat(), region.binding(offset));
        let climbed =
            if offset.y > S::ZERO { steps & (binding | region.forbidding(&level)) } else { 0 };
        if climbed == 0 {
            steps = 0;
        }
        let walls = (binding | region.binding(&level)) & !region.ground & !steps;
        // The wall that hindered the run most is the one that is reported.
        let (mut least, mut worst, mut left) = (S::FARTHEST, 0, walls);
        while let (set, Some(plane)) = (left, region.take(&mut left)) {
            let room = plane.after(run);
            if room < least {
                (least, worst) = (room, set);
            }
        }
        self.mover.climb = to_short((rise - offset.y).to_raw());
        self.stop_against(walls, true);
        self.meet(worst);
        self.land(climbed)
    }

    /// Fits the run among vertical walls, and lifts it.
    fn fit_walk(
        &self,
        run: &Vec3<S>,
        length: S,
        (steps, step_lift): (u32, S),
        offset: &mut Vec3<S>,
    ) {
        let (region, mut walls) = (&self.region, Limits::new());
        let mut steep = !(region.ground & region.leaning(S::Unit::from_raw(GENTLE)));
        while let (bit, Some(plane)) = (steep & steep.wrapping_neg(), region.take(&mut steep)) {
            let lift = if region.ground & bit != 0 { length } else { step_lift };
            let is_lifted = (region.ground | steps) & bit != 0 && plane.normal.y > S::Unit::ZERO;
            let gained = if is_lifted { lift.times(plane.normal.y) } else { S::ZERO };
            add_wall(&mut walls, &plane.normal, plane.room() + gained, length);
        }
        for _ in 0..REFITS {
            *offset = fit(&walls, *run);
            let (drop, mut lifter) = region.drop_on(offset, region.ground, S::ZERO);
            let (mut lift, mut left) = (-drop, steps);
            while let (set, Some(step)) = (left, region.take(&mut left)) {
                let (short, most) = (-step.after(offset), step_lift.times(step.normal.y));
                // Against an upright riser no lift gains any ground, and it takes all there is.
                let wanted = if short + S::from_raw(4 * SLACK) >= most {
                    step_lift
                } else {
                    step_lift.times(short.fraction_of(most))
                };
                if wanted > lift {
                    (lift, lifter) = (wanted, set);
                }
            }
            offset.y = lift;
            let overhead = region.forbidding(offset) & !region.leaning(S::Unit::ZERO);
            let (Some(floor), Some(ceiling)) = (region.first(lifter), region.first(overhead))
            else {
                break;
            };
            // Where the ground would lift it into a ceiling, the crease of the two is a wall.
            let (up, down) = (floor.normal.y.positive().half(), -ceiling.normal.y.half());
            let room = S::sum2(ceiling.room(), up, floor.room(), down);
            add_wall(&mut walls, &ceiling.normal.times(up).plus(floor.normal, down), room, length);
        }
    }
}

/// Adds the vertical wall that allows the same runs as a plane, if a run of `length` can reach it.
fn add_wall<S: Arithmetic>(walls: &mut Limits<S>, normal: &Dir<S>, room: S, length: S) {
    let (normal, share) = normal.normalize_flat();
    if share > S::Unit::from_raw(LEVEL) && room <= length.times(share) {
        walls.add(&normal, room.over(share));
    }
}
