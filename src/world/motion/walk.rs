//! A walker's move across the ground. Ground lifts it without slowing it; anything steeper is a
//! vertical wall to it, unless it is a step.

use super::fit::{Limit, SLACK, fit};
use super::region::{Plane, SETTLED};
use super::{Limits, Mobile};
use crate::math::{Arithmetic, Dir, Number, Point, Real, Scalar, Vec3, bits, thousandths};
use crate::world::mover::{mark, to_short};

/// Ground that leans less than 45 degrees never asks for more lift than the move is long.
const GENTLE: i32 = thousandths(707);

/// The planes that are steps, and how far they may lift the mover in this piece.
#[derive(Clone, Copy, Default)]
pub(super) struct Steps<S> {
    pub planes: u32,
    /// How far the mover has to rise to stand on the highest.
    pub rise: S,
}

impl<S: Scalar> Mobile<'_, '_, S> {
    /// Walks, and then rises or falls, as one straight move.
    #[inline]
    pub(super) fn walk(&mut self, piece: Point) {
        self.remaining = self.remaining - piece;
        let wish = piece.metres::<S>();
        if let Some((offset, ground)) = self.stroll(wish) {
            self.mover.climb = 0;
            self.land(&ground);
            let made = self.commit(offset);
            if self.remaining == Point::ZERO && made.largest() <= i32::from(i16::MAX) {
                let repeats = if self.region.is_over_face && ground.origin.is_face {
                    self.free_repeats(made, &ground)
                } else {
                    0
                };
                self.mover.met.set_stride(made, repeats);
            }
            let is_level = ground.origin.is_face
                && ground.normal.x == S::Unit::ZERO
                && ground.normal.z == S::Unit::ZERO;
            if is_level
                && self.region.planes.len() == 1
                && self.remaining == Point::ZERO
                && self.mover.met.marks & mark::MET == mark::GROUNDED
            {
                self.mover.met.marks |= mark::ALONE;
            }
        } else {
            self.walk_in_full(wish);
        }
    }

    /// How many more times a move stays in the region, with all its skin, and on this ground.
    #[inline]
    fn free_repeats(&self, made: Point, ground: &Plane<S>) -> i16 {
        let is_free = |repeats: &i32| {
            let end = made.map(|part| part * (1 + repeats));
            let left = |plane: &Plane<S>| plane.gap + end.height::<S>(plane.normal);
            self.moves.has(end)
                && left(ground) < S::from_raw(SETTLED)
                && self.region.planes.iter().all(|plane| left(plane) > -S::from_raw(SETTLED))
        };
        let most =
            if self.region.overflowed || self.is_in_skin() { 0 } else { self.region.repeats };
        (1..most + 1).rev().find(is_free).unwrap_or(0) as i16
    }

    /// The usual move, in one look at the planes: along the ground, with nothing in the way.
    #[inline]
    fn stroll(&self, wish: Vec3<S>) -> Option<(Vec3<S>, Plane<S>)> {
        let (run, reach) =
            (wish.flat(), (-wish.y).greater(S::from_raw(self.snaps().1)) + S::from_raw(SETTLED));
        let (mut depth, mut ground, mut has_steeps) = (reach, None, false);
        for plane in self.region.planes.iter() {
            let room = plane.limit().room + S::sum2(run.x, plane.normal.x, run.z, plane.normal.z);
            if !self.is_walkable(plane) {
                (room >= S::ZERO).then_some(())?;
                has_steeps = true;
            } else if room < depth.times(plane.normal.y) {
                (depth, ground) = (room.over(plane.normal.y), Some(plane));
            }
        }
        let offset = Vec3 { y: -depth, ..run };
        let is_free =
            !has_steeps || self.region.planes.iter().all(|plane| !plane.limit().forbids(offset));
        let is_gentle = depth >= S::ZERO || depth.wide(depth) <= run.flat_dot(run);
        Some((offset, *ground.filter(|_| wish.y <= S::ZERO && is_free && is_gentle)?))
    }

    #[inline(never)]
    fn walk_in_full(&mut self, wish: Vec3<S>) {
        let (run, mut climbing) = (wish.flat(), None);
        let mut offset = run + Vec3::upward(self.lift_for(run).0);
        let is_hindered = |plane: &Plane<S>| {
            let limit = plane.limit();
            !self.is_walkable(plane) && (limit.forbids(run) || limit.forbids(offset))
        };
        if self.region.planes.iter().any(is_hindered) || offset.y.wide(offset.y) > run.flat_dot(run)
        {
            (offset, climbing) = self.walk_hindered(run, wish.y <= S::ZERO);
        }
        if let Some(step) = climbing {
            self.land(&step);
            self.commit(offset);
        } else {
            self.mover.climb = 0;
            self.rise_or_fall(offset, wish.y);
        }
    }

    /// How far the ground lifts the mover over a run, and which plane lifts it most.
    #[inline(never)]
    fn lift_for(&self, run: Vec3<S>) -> (S, Option<&Plane<S>>) {
        let (mut lift, mut lifter) = (S::ZERO, None);
        for plane in self.region.planes.iter().filter(|plane| self.is_walkable(plane)) {
            let short = -plane.limit().after(run);
            if short > lift.times(plane.normal.y) {
                (lift, lifter) = (short.over(plane.normal.y), Some(plane));
            }
        }
        (lift, lifter)
    }

    /// The walk among walls, ceilings and steps, and the step that it is climbing, if any.
    #[inline]
    fn walk_hindered(&mut self, run: Vec3<S>, may_climb: bool) -> (Vec3<S>, Option<Plane<S>>) {
        let length = S::sqrt(run.flat_dot(run));
        let steps =
            if may_climb && self.is_grounded() { self.find_steps(run) } else { Steps::default() };
        let step_lift = if steps.planes == 0 {
            S::ZERO
        } else {
            steps.rise.lesser(length).lesser(self.headroom())
        };
        let mut offset = self.fit_walk(run, length, (steps.planes, step_lift));
        // What is left of a run into a corner is only rounding, and would make the mover shiver.
        if offset.largest() <= S::from_raw(2 * SLACK) {
            offset = Vec3::ZERO;
        }
        let is_climbed = |index: &usize| {
            self.region.planes.get(*index).is_some_and(|plane| {
                let limit = plane.limit();
                limit.binds(offset) || limit.forbids(offset.flat())
            })
        };
        let climbing = bits(steps.planes)
            .find(is_climbed)
            .and_then(|index| self.region.planes.get(index).copied());
        let climbing = climbing.filter(|_| offset.y > S::ZERO);
        self.mover.climb = to_short((steps.rise - offset.y).to_raw());
        self.meet_walls(run, offset, if climbing.is_some() { steps.planes } else { 0 });
        (offset, climbing)
    }

    /// Fits the run among vertical walls, and lifts it.
    #[inline(never)]
    fn fit_walk(&self, run: Vec3<S>, length: S, (steps, step_lift): (u32, S)) -> Vec3<S> {
        let planes = &*self.region.planes;
        let mut walls = Limits::new();
        for (index, plane) in planes.iter().enumerate() {
            let is_ground = self.is_walkable(plane);
            if !is_ground || plane.normal.y < S::Unit::from_raw(GENTLE) {
                let lift = if is_ground {
                    length
                } else if steps >> index & 1 == 1 {
                    step_lift
                } else {
                    S::ZERO
                };
                add_wall(
                    &mut walls,
                    plane.normal,
                    plane.limit().room + lift.times(plane.normal.y.greater(S::Unit::ZERO)),
                    length,
                );
            }
        }
        let mut offset = run;
        for _ in 0..3 {
            let run = fit(&walls, run).flat();
            let (mut lift, mut lifter) = self.lift_for(run);
            for step in bits(steps).filter_map(|index| planes.get(index)) {
                let (short, most) = (-step.limit().after(run), step_lift.times(step.normal.y));
                // Against an upright riser no lift gains any ground, and it takes all there is.
                let wanted = if short + S::from_raw(4 * SLACK) >= most {
                    step_lift
                } else {
                    step_lift.times(short.fraction_of(most))
                };
                if wanted > lift {
                    (lift, lifter) = (wanted, Some(step));
                }
            }
            offset = run + Vec3::upward(lift);
            let overhead = planes
                .iter()
                .find(|plane| plane.normal.y < S::Unit::ZERO && plane.limit().forbids(offset));
            let (Some(floor), Some(ceiling)) = (lifter, overhead) else { break };
            // Where the ground would lift it into a ceiling, the crease of the two is a wall.
            let (up, down) =
                (floor.normal.y.greater(S::Unit::ZERO).half(), -ceiling.normal.y.half());
            let room = S::sum2(ceiling.limit().room, up, floor.limit().room, down);
            add_wall(&mut walls, ceiling.normal.by(up) + floor.normal.by(down), room, length);
        }
        offset
    }

    /// How far it could rise where it is.
    fn headroom(&self) -> S {
        let mut room = S::from_raw(self.moves.max.y);
        for plane in self.region.planes.iter() {
            if plane.limit().forbids(Vec3::upward(room)) {
                room = room.times(plane.limit().room.fraction_of(-room.times(plane.normal.y)));
            }
        }
        room
    }

    /// Notes the wall that hindered the run most, and takes from the velocity what walls stopped.
    #[inline(never)]
    fn meet_walls(&mut self, run: Vec3<S>, offset: Vec3<S>, steps: u32) {
        let (mut walls, mut worst) = (Limits::<S>::new(), None);
        for (index, plane) in self.region.planes.iter().enumerate() {
            let limit = plane.limit();
            let binds = limit.binds(offset) || limit.binds(offset.flat());
            if binds && !self.is_walkable(plane) && steps >> index & 1 == 0 {
                add_wall(&mut walls, plane.normal, S::ZERO, S::from_raw(1));
                let left = limit.after(run);
                if worst.is_none_or(|(least, _)| left < least) {
                    worst = Some((left, *plane));
                }
            }
        }
        if let Some((_, plane)) = worst {
            let velocity = self.mover.velocity;
            let left = fit(&walls, velocity.flat().metres()).to_point();
            self.mover.velocity = Point::ZERO;
            self.mover.accelerate(Point::new(left.x, velocity.y, left.z));
            self.meet(&plane);
        }
    }
}

/// Adds the vertical wall that allows the same runs as a plane, if a run of `length` can reach it.
#[inline(never)]
fn add_wall<S: Arithmetic>(walls: &mut Limits<S>, normal: Dir<S>, room: S, length: S) {
    if let Some((normal, share)) = normal.flat().split()
        && share > S::Unit::from_raw(1 << 12)
        && room <= length.times(share)
    {
        walls.push(Limit { normal, room: room.over(share) }).ok();
    }
}
