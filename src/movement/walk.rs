//! One piece of a walker's move: it runs, climbing a step if one is in its way, and then rises or falls.

use super::context::MoveContext;
use super::region::SETTLED;
use crate::math::{Arithmetic, Point, Vec3, millimetres};

/// The narrowest tread that a walker is sure to find on its way down stairs.
const NARROWEST_TREAD: i32 = millimetres(125);

/// A long run has ended over nothing, but may have passed over a tread.
struct Overshot;

impl<S: Arithmetic> MoveContext<'_, '_, S> {
    /// Makes a piece, or as much of it as keeps the mover on the ground.
    pub fn walk(&mut self, mut piece: Point) {
        while !piece.flat().is_within(NARROWEST_TREAD) {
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

    fn try_walk(&mut self, piece: Point) -> Result<(), Overshot> {
        let (desired, rise) = (piece.flat().metres::<S>(), S::from_raw(piece.y));
        let run = self.solve_run(desired);
        if run.is_hindered {
            let is_airborne = piece.y > 0 || !self.is_grounded();
            if is_airborne && self.region.forbidding(piece.metres()) == 0 {
                // It rises or falls past what is in the way of its run.
                self.leave_ground();
                self.commit(piece.metres());
                return Ok(());
            }
            if !is_airborne && self.climb_step(piece, run.offset) {
                return Ok(());
            }
            self.meet_walls(desired, run.offset);
        }
        if piece.y > 0 {
            self.rise(Vec3 { y: run.offset.y.max(rise), ..run.offset });
            return Ok(());
        }
        self.run_and_fall(run.offset, -rise, !piece.flat().is_within(NARROWEST_TREAD))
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
    fn run_and_fall(&mut self, run: Vec3<S>, drop: S, is_long: bool) -> Result<(), Overshot> {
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
                let has_run = self.advance(run);
                // To get to the ground it may slide to the side by as much as it has just run.
                let slide = run.flat().max_abs().max(drop.half());
                let footing = self.find_footing(drop.max(snap + slope), slide);
                if footing.is_none() && snaps && is_long {
                    return Err(Overshot);
                }
                if has_run {
                    self.trace(self.centre());
                }
                self.fall(drop, footing);
                return Ok(());
            }
        }
        self.commit(offset);
        Ok(())
    }
}
