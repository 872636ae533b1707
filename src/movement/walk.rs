//! One piece of a walker's move: it runs, climbing a step if one is in its way, and then rises or falls.

use super::context::MoveContext;
use super::ledge::leans;
use super::plane::{Feature, Plane, REMOTE, SETTLED, Slope};
use crate::math::{Arithmetic, Number, Point, Vec3, millimetres};

/// A run no longer than this misses no tread, and the planes of curved walls are true all along it.
pub const SHORT_RUN: i32 = millimetres(125);

/// A piece has to be made in shorter ones, and nothing has been changed. One within [`REMOTE`] never has.
pub struct TooLong;

impl<S: Arithmetic> MoveContext<'_, '_, S> {
    /// Makes a piece, or the first part of one that is too long for what it meets.
    #[inline(never)] // Keeps its locals off the stack of every other move.
    pub fn walk(&mut self, mut piece: Point) {
        while self.try_walk(piece).is_err() {
            let half = piece.map(|part| part / 2);
            (self.remaining, piece) = (self.remaining + piece - half, half);
            self.collect_for_walk(piece);
        }
    }

    fn try_walk(&mut self, mut piece: Point) -> Result<(), TooLong> {
        let desired = piece.flat().metres::<S>();
        let run = self.solve_run(desired);
        if run.is_hindered {
            if self.rules.rides_ramps && self.is_grounded() && piece.y > 0 {
                // The ramp gives no rise for the part of the run that is not made.
                piece.y -= (self.lift_of(desired) - run.offset.y).to_raw().max(0).min(piece.y);
            }
            let is_airborne = self.takes_off(piece, run.offset) || !self.is_grounded();
            if !is_airborne && self.climb_step(piece, run.offset) {
                return Ok(());
            }
            let flight = if is_airborne { self.solve_flight(piece.metres()) } else { None };
            let walls =
                flight.map_or_else(|| self.walls_of(run.offset), |it| self.region.binding(it));
            if self.is_too_long_for(walls & self.region.solid, piece) {
                return Err(TooLong);
            }
            if let Some(offset) = flight {
                self.meet_walls(desired, walls & !self.region.ground);
                self.result.leave_ground();
                self.commit(offset);
                return Ok(());
            }
            let before = *self.result;
            self.meet_walls(desired, walls);
            return self.make_run(piece, run.offset).inspect_err(|_| *self.result = before);
        }
        self.make_run(piece, run.offset)
    }

    /// Whether the planes of a set of walls may not be where the mover would really meet them.
    pub fn is_too_long_for(&self, walls: u32, piece: Point) -> bool {
        let is_certain = |wall: &Plane<S>| {
            wall.feature == Feature::Face && wall.gap <= self.skin() && !wall.is_remote
        };
        if piece.flat().is_within(SHORT_RUN) {
            // Ground can lift the mover to another part of a ceiling than it was heading for.
            let is_aloft = |it: &Plane<S>| it.normal.y < S::Unit::ZERO && it.gap.to_raw() > REMOTE;
            let is_remote = self.region.each(walls).any(|it| it.is_remote || is_aloft(it));
            return is_remote && !piece.flat().is_within(REMOTE);
        }
        !self.region.each(walls).all(is_certain)
    }

    /// Makes the run that the walls allow of a piece, with its rise or fall.
    fn make_run(&mut self, piece: Point, run: Vec3<S>) -> Result<(), TooLong> {
        let rise = S::from_raw(piece.y);
        if self.takes_off(piece, run) {
            self.rise(run, rise);
            return Ok(());
        }
        // On a ramp it goes down to where it would have flown to.
        let lift = if self.rules.rides_ramps { run.y } else { S::ZERO };
        self.run_and_fall(piece.flat(), run, (lift - rise).positive())
    }

    /// Whether a piece rises from the ground, given the run that the region allows of it.
    fn takes_off(&self, piece: Point, run: Vec3<S>) -> bool {
        let is_on_ramp = || run.y > S::ZERO && run.y.to_raw() + SETTLED >= piece.y;
        piece.y > 0 && !(self.rules.rides_ramps && is_on_ramp())
    }

    /// Leaves the ground. A ceiling stops the mover and takes away its upward velocity, and it slides past anything steeper.
    fn rise(&mut self, run: Vec3<S>, rise: S) {
        let (region, desired) = (&*self.region, Vec3 { y: run.y.max(rise), ..run });
        let mut offset = desired;
        if region.forbidding(desired) != 0 {
            let ceilings = region.solid & region.select(|plane| plane.slope == Slope::Ceiling);
            let (room, _) = region.cast(run, Vec3::UP, ceilings, desired.y - run.y);
            let capped = Vec3 { y: run.y + room.positive(), ..run };
            offset = region.solve(region.all(), capped);
            let overhead = region.binding(offset) & !region.ground;
            if region.jamming(capped, offset) != 0 {
                offset = run;
            }
            if let Some(plane) = region.most_hindering(overhead, desired) {
                self.result.meet(plane);
            }
            if overhead & ceilings != 0 {
                let velocity = &mut self.result.state.velocity;
                velocity.y = velocity.y.min(0);
            }
        }
        self.result.leave_ground();
        self.commit(offset);
    }

    /// Makes a run and a fall as one straight move, if the region is enough to say where that ends.
    fn run_and_fall(&mut self, desired: Point, run: Vec3<S>, drop: S) -> Result<(), TooLong> {
        // What the ground before a crest has lifted the mover by doesn't count against its snap.
        let snaps = self.is_grounded() && self.rules.snap > 0;
        let snap = if snaps { S::from_raw(self.rules.snap) + run.y } else { S::ZERO };
        let region = &*self.region;
        let most = drop.max(snap) + S::from_raw(SETTLED);
        let (depth, ground) = region.cast(run, Vec3::DOWN, region.ground, most);
        let offset = Vec3 { y: run.y - if ground == 0 { drop } else { depth.positive() }, ..run };
        let is_free = region.moves.min.y <= offset.y.to_raw()
            && (region.all() == region.ground || region.forbidding(offset) & !region.ground == 0);
        match region.first(ground) {
            Some(plane) if is_free && self.region.supports(ground, offset) => {
                self.result.land_on(plane)
            }
            None if is_free && !snaps => self.result.leave_ground(),
            _ => {
                // Where the ground goes on as it was, following it down doesn't count either.
                let slope =
                    if ground != 0 && is_free && snaps { depth.positive() } else { S::ZERO };
                return self.run_then_fall(desired, run, drop, snap + slope);
            }
        }
        self.come_down(offset);
        Ok(())
    }

    /// Runs, and then looks for ground from there.
    fn run_then_fall(
        &mut self,
        desired: Point,
        run: Vec3<S>,
        drop: S,
        snap: S,
    ) -> Result<(), TooLong> {
        let stood_on = self.stood_on().copied();
        let before = *self.result;
        let has_run = self.advance(run);
        // To get to the ground it may slide to the side by as much as it has just run.
        let (depth, slide) = (drop.max(snap), run.flat().max_abs().max(drop.half()));
        // The ground is seldom far, and a short search meets fewer triangles.
        let near = if depth > slide + slide { self.find_footing(slide, slide) } else { None };
        let footing = near.or_else(|| self.find_footing(depth, slide));
        let slip = footing.as_ref().map(|footing| footing.offset.flat());
        if slip != Some(Vec3::ZERO) && snap > S::ZERO && !desired.is_within(SHORT_RUN) {
            *self.result = before;
            return Err(TooLong);
        }
        if let Some(ground) = stood_on.filter(|_| desired != Point::ZERO)
            && self.slips_back(&ground, desired, run, slip)
        {
            // It would slip back as far as it ran, again and again, and so it stays where it was.
            *self.result = before;
            self.result.land_on(&ground);
            self.result.note_glance(&ground);
            return Ok(());
        }
        if has_run {
            self.trace(self.centre());
        }
        self.fall(drop, snap, footing);
        Ok(())
    }

    /// What holds up a mover. On the edge of a step that may be steep.
    fn stood_on(&self) -> Option<&Plane<S>> {
        let region = &*self.region;
        let touched = region.binding(Vec3::ZERO);
        let ground = region.first(touched & region.ground);
        if !self.is_grounded() {
            // It may have just slid onto an edge. The plane of a face goes on where that ends.
            return ground.filter(|it| it.feature != Feature::Face && !it.is_remote);
        }
        ground.or_else(|| region.each(touched & region.solid).find(|it| leans(it)))
    }

    /// Whether a mover that has just run from some ground would lose all its headway: by a slip to its footing, or
    /// with none by sliding down something that leans against the run.
    fn slips_back(
        &self,
        from: &Plane<S>,
        desired: Point,
        run: Vec3<S>,
        slip: Option<Vec3<S>>,
    ) -> bool {
        let direction = desired.metres::<S>().normalize().0;
        let has_no_headway = |offset: Vec3<S>| offset.dot(direction) <= S::from_raw(SETTLED);
        if let Some(slip) = slip {
            return slip != Vec3::ZERO && has_no_headway(run + slip);
        }
        let is_against = |way: Vec3<S>, it: &Plane<S>| way.flat().dot(it.normal) < S::ZERO;
        let opposes =
            |it: &Plane<S>| leans(it) && (is_against(desired.metres(), it) || is_against(run, it));
        // From an edge, it would only come round and climb that again.
        let is_held_back = run.max_abs().to_raw() < desired.max_abs() / 2;
        let has_climbed = from.feature != Feature::Face && (run.y > S::ZERO || is_held_back);
        (has_climbed || has_no_headway(run))
            && self.region.each(self.region.touched() & self.region.solid).any(opposes)
    }
}
