//! Climbing a step: up, forward and down, all within one piece of a move, so that it costs no speed.

use super::context::{MARGIN, MoveContext};
use super::run::Run;
use super::shape::Course;
use super::solver::SLACK;
use crate::math::{Aabb, Arithmetic, Fraction, Point, Real, UNIT_ONE, Vec3};

/// A raised run that is clear for this share of its way stops at what comes next, which may be a step too.
const CLEAR_SHARE: i32 = UNIT_ONE / 8;

impl<S: Arithmetic> MoveContext<'_, '_, S> {
    /// Climbs the step that hinders a piece, if there is one and that gets the mover farther than
    /// `hindered` does. If not, the mover and its region are left as they were.
    #[inline(never)] // Keeps its locals off the stack of every other move.
    pub fn climb_step(&mut self, piece: Point, hindered: Vec3<S>) -> bool {
        let Some(rise) = self.find_step(piece.flat().metres()) else { return false };
        let (result, remaining) = (*self.result, self.remaining);
        let has_climbed = self.go_over(piece.flat(), rise, hindered).is_some();
        if !has_climbed {
            (*self.result, self.remaining) = (result, remaining);
            self.collect_for_walk(piece);
        }
        has_climbed
    }

    /// Tells of the path only once all of it is known to work.
    fn go_over(&mut self, run: Point, rise: i32, hindered: Vec3<S>) -> Option<()> {
        let start = self.centre();
        self.lift(rise);
        let raised = self.centre();
        // It makes up for what a riser that overhangs has pushed it back by.
        let goal = start + run;
        let put_off = self.run_raised((goal - raised).flat())?;
        let ahead = self.centre();
        let depth = S::from_raw(ahead.y - start.y + self.rules.snap);
        let mut footing = self.find_footing(depth, S::ZERO)?;
        let mut touched = ahead;
        if footing.is_aside() {
            let (slip, rest) = (footing.offset.flat().max_abs(), self.drop_to_wall(footing.offset));
            touched = self.centre();
            // The ground's plane may not go on to where the mover slides, so it looks again from there.
            (put_off == Point::ZERO && self.advance(rest)).then_some(())?;
            footing = self.find_footing(slip, S::ZERO).filter(|it| !it.is_aside())?;
        }
        // Only headway counts, or it could climb and slip back without end.
        let (direction, length) = run.metres::<S>().normalize();
        let made = ((self.centre() - start).metres::<S>() + footing.offset).flat().dot(direction);
        let is_crawling =
            put_off != Point::ZERO && made < length.times(S::Unit::from_raw(CLEAR_SHARE / 2));
        let gain = made + (put_off.metres::<S>() - hindered).dot(direction);
        if is_crawling || gain <= S::from_raw(2 * SLACK) {
            return None;
        }
        self.remaining += put_off;
        self.land(&footing);
        let mut last = start;
        for place in [raised, ahead, touched, self.centre()] {
            if core::mem::replace(&mut last, place) != place {
                self.trace(place);
            }
        }
        self.come_down(footing.offset);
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

    /// Makes the run from up there, and gives what it leaves for another piece.
    fn run_raised(&mut self, run: Point) -> Option<Point> {
        self.collect_for_walk(run);
        let desired = run.metres::<S>();
        let (mut raised, mut first) = (self.solve_run(desired), run);
        if raised.is_hindered {
            let (direction, length) = desired.normalize();
            let walls = self.region.all() & !self.region.ground;
            let clear =
                self.region.cast(Vec3::ZERO, direction, walls, length).0.fraction_of(length);
            if clear > S::Unit::from_raw(CLEAR_SHARE) && clear < S::Unit::ONE {
                first = run.scaled::<S>(clear);
                raised = self.solve_run(first.metres());
            }
            let is_deflected = |raised: &Run<S>, first: Point| {
                (raised.offset - first.metres()).flat().max_abs() > S::from_raw(MARGIN)
            };
            // The plane of an edge is true only near the mover, so it goes part of the way and looks again.
            while is_deflected(&raised, first)
                && first.max_abs() > run.max_abs() / 4
                && self.is_too_long_for(self.walls_of(raised.offset) & self.region.solid, first)
            {
                first = first.map(|part| part / 2);
                raised = self.solve_run(first.metres());
            }
            let walls = self.walls_of(raised.offset);
            let is_near = || self.region.each(walls).any(|it| !it.is_remote);
            if is_deflected(&raised, first) || (first == run && is_near()) {
                self.meet_walls(desired, walls);
            }
        }
        self.advance(raised.offset).then_some(run - first)
    }
}
