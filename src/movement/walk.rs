//! One piece of a walker's move: it runs, climbing a step if one is in its way, and then rises or falls.

use super::context::MoveContext;
use super::region::{Feature, Plane, SETTLED};
use crate::math::{Arithmetic, Point, Vec3, millimetres};

/// A run no longer than this misses no tread, and the planes of curved walls are true all along it.
const SHORT_RUN: i32 = millimetres(125);

/// A long run has to be made in shorter ones.
struct TooLong;

impl<S: Arithmetic> MoveContext<'_, '_, S> {
    /// Makes a piece, or the first part of one that is too long for what it meets.
    pub fn walk(&mut self, mut piece: Point) {
        while !piece.flat().is_within(SHORT_RUN) {
            let before = self.result;
            if self.try_walk(piece).is_ok() {
                return;
            }
            let half = piece.map(|part| part / 2);
            (self.result, self.remaining, piece) = (before, self.remaining + piece - half, half);
            self.collect_for_walk(piece);
        }
        self.try_walk(piece).ok();
    }

    fn try_walk(&mut self, piece: Point) -> Result<(), TooLong> {
        let (desired, rise) = (piece.flat().metres::<S>(), S::from_raw(piece.y));
        let run = self.solve_run(desired);
        let is_long = !piece.flat().is_within(SHORT_RUN);
        if run.is_hindered {
            let is_airborne = piece.y > 0 || !self.is_grounded();
            if !is_airborne && self.climb_step(piece, run.offset) {
                return Ok(());
            }
            let flight = if is_airborne { self.solve_flight(piece.metres()) } else { None };
            let walls =
                flight.map_or_else(|| self.walls_of(run.offset), |it| self.region.binding(it));
            let is_certain =
                |wall: &Plane<S>| wall.feature == Feature::Face && wall.gap <= self.skin();
            if is_long && !self.region.each(walls & self.solid_planes()).all(is_certain) {
                return Err(TooLong);
            }
            if let Some(offset) = flight {
                self.meet_walls(desired, walls & !self.region.ground);
                self.leave_ground();
                self.commit(offset);
                return Ok(());
            }
            self.meet_walls(desired, walls);
        }
        if piece.y > 0 {
            self.rise(Vec3 { y: run.offset.y.max(rise), ..run.offset });
            return Ok(());
        }
        self.run_and_fall(desired, run.offset, -rise)
    }

    /// Leaves the ground. A ceiling takes away the upward velocity.
    fn rise(&mut self, desired: Vec3<S>) {
        let offset = self.region.solve(self.region.all(), desired);
        let in_the_way = self.region.forbidding(desired) & !self.region.ground;
        let overhead =
            if in_the_way == 0 { 0 } else { self.region.binding(offset) & !self.region.ground };
        if let Some(plane) = self.region.first(overhead) {
            self.meet(&plane);
        }
        let is_ceiling = self.region.select(|plane| -plane.normal.y >= self.cos_slope());
        if overhead & is_ceiling & self.solid_planes() != 0 {
            let velocity = &mut self.result.state.velocity;
            velocity.y = velocity.y.min(0);
        }
        self.leave_ground();
        self.commit(offset);
    }

    /// Makes a run and a fall as one straight move, if the region is enough to say where that ends.
    /// Otherwise the mover runs first, and then looks down from where it has come to.
    fn run_and_fall(&mut self, desired: Vec3<S>, run: Vec3<S>, drop: S) -> Result<(), TooLong> {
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
            Some(plane) if is_free && self.is_supported(ground, offset) => self.land_on(&plane),
            None if is_free && !snaps => self.leave_ground(),
            _ => {
                // Where the ground goes on as it was, following it down doesn't count either.
                let slope =
                    if ground != 0 && is_free && snaps { depth.positive() } else { S::ZERO };
                return self.run_then_fall(desired, run, drop, snap + slope);
            }
        }
        self.commit(offset);
        Ok(())
    }

    fn run_then_fall(
        &mut self,
        desired: Vec3<S>,
        run: Vec3<S>,
        drop: S,
        snap: S,
    ) -> Result<(), TooLong> {
        let (start, stood_on) =
            (self.centre(), self.region.binding(Vec3::ZERO) & self.region.ground);
        let stood_on = self.region.first(stood_on).filter(|_| self.is_grounded());
        let has_run = self.advance(run);
        // To get to the ground it may slide to the side by as much as it has just run.
        let footing = self.find_footing(drop.max(snap), run.flat().max_abs().max(drop.half()));
        let slip = footing.as_ref().map(|footing| footing.offset.flat());
        if slip != Some(Vec3::ZERO) && snap > S::ZERO && !desired.to_point().is_within(SHORT_RUN) {
            return Err(TooLong);
        }
        if let (Some(slip), Some(ground)) = (slip, stood_on)
            && has_run
            && slip != Vec3::ZERO
            && (run + slip).dot(desired.normalize().0) <= S::from_raw(SETTLED)
        {
            // It would slip back as far as it ran, again and again, and so it stays where it was.
            self.result.state.centre = start;
            self.land_on(&ground);
            return Ok(());
        }
        if has_run {
            self.trace(self.centre());
        }
        self.fall(drop, footing);
        Ok(())
    }
}
