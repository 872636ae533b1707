//! Climbing a step: up, forward and down, all within one piece of a move, so that it costs no speed.

use super::context::{MARGIN, MoveContext};
use super::fall::Footing;
use super::shape::Course;
use super::solver::SLACK;
use crate::math::{Aabb, Arithmetic, Fraction, Point, Real, UNIT_ONE, Vec3};

/// A raised run that is clear for this share of its way stops at what comes next, which may be a step too.
const CLEAR_SHARE: i32 = UNIT_ONE / 8;

impl<S: Arithmetic> MoveContext<'_, '_, S> {
    /// Climbs the step that hinders a piece, if there is one and that gets the mover farther than
    /// `hindered` does. If not, the mover and its region are left as they were.
    pub fn climb_step(&mut self, piece: Point, hindered: Vec3<S>) -> bool {
        let Some(rise) = self.find_step(piece.flat().metres()) else { return false };
        let (result, remaining) = (self.result, self.remaining);
        let has_climbed = self.go_over(piece.flat(), rise, hindered).is_some();
        if !has_climbed {
            (self.result, self.remaining) = (result, remaining);
            self.collect_for_walk(piece);
        }
        has_climbed
    }

    /// Tells of the path only once all of it is known to work.
    fn go_over(&mut self, run: Point, rise: i32, hindered: Vec3<S>) -> Option<()> {
        let start = self.centre();
        self.lift(rise);
        let raised = self.centre();
        self.run_raised(run, hindered)?;
        let ahead = self.centre();
        let depth = S::from_raw(ahead.y - start.y + self.rules.snap);
        let Footing { plane, offset } = self.find_footing(depth, S::ZERO)?;
        self.land_on(&plane);
        self.trace(raised);
        self.trace(ahead);
        self.commit(offset);
        Some(())
    }

    /// Goes up as far as there is room, sliding past a riser that overhangs a little.
    fn lift(&mut self, rise: i32) {
        let mut moves = Aabb::cube(&Point::ZERO, rise / 16 + MARGIN);
        (moves.min.y, moves.max.y) = (-MARGIN, rise + MARGIN);
        let desired = Vec3::upward(S::from_raw(rise));
        self.collect(moves, desired, Course::Slide);
        self.advance(self.region.solve(self.region.all(), desired));
    }

    /// Makes the run from up there, unless it gets no farther than it did below.
    fn run_raised(&mut self, run: Point, hindered: Vec3<S>) -> Option<()> {
        self.collect_for_walk(run);
        let desired = run.metres::<S>();
        let (direction, length) = desired.normalize();
        let mut raised = self.solve_run(desired);
        if (raised.offset - hindered).dot(direction) <= S::from_raw(2 * SLACK) {
            return None;
        }
        if raised.is_hindered {
            let walls = self.region.all() & !self.region.ground;
            let clear =
                self.region.cast(Vec3::ZERO, direction, walls, length).0.fraction_of(length);
            if clear > S::Unit::from_raw(CLEAR_SHARE) && clear < S::Unit::ONE {
                let first = run.scaled::<S>(clear);
                self.remaining += run - first;
                raised = self.solve_run(first.metres());
            } else {
                self.meet_walls(desired, raised.offset);
            }
        }
        self.advance(raised.offset).then_some(())
    }
}
