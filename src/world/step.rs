//! One step of the world.

use super::bumps::Perches;
use super::definition::{MAX_SPEED, ranged};
use super::motion::Mobile;
use super::mover::{MAX_MOVERS, Met, Mover, Normal, mark};
use super::props::Swept;
use super::touches::Path;
use super::{EventKind, Flags, World};
use crate::math::{METRE, Point, Scalar, Vec3, bits};
use crate::{Error, Handle};

/// Told where each straight piece of a mover's path ends.
pub(super) type Trace<'f, S> = dyn FnMut(Handle, Vec3<S>) + 'f;

/// What the stages of one step share.
pub(super) struct Stepping<'t, 'f, S: Scalar> {
    pub dt: S::Unit,
    pub trace: Option<&'t mut Trace<'f, S>>,
    /// Whether some pair of movers may pass through each other, so that paths must be kept.
    pub has_passing_pairs: bool,
    pub perches: Perches,
}

impl<S: Scalar> World<'_, S> {
    /// Moves everything on by `dt` seconds, from 0 to 1.
    pub fn step(&mut self, dt: S) -> Result<(), Error> {
        self.run_step(dt, None)
    }

    /// The same as [`Self::step`], and tells `trace` the mover's position at the end of each straight
    /// piece of each path, for drawing or checking it.
    pub fn step_traced(
        &mut self,
        dt: S,
        trace: &mut dyn FnMut(Handle, Vec3<S>),
    ) -> Result<(), Error> {
        self.run_step(dt, Some(trace))
    }

    fn run_step(&mut self, dt: S, trace: Option<&mut Trace<'_, S>>) -> Result<(), Error> {
        // A time too short to move anything could be subnormal, which processors treat differently.
        let dt = if ranged(dt, 0, METRE)? == 0 { S::ZERO } else { dt }.to_unit();
        let mut stepping =
            Stepping { dt, trace, has_passing_pairs: false, perches: Perches::default() };
        self.events.clear();
        self.scratch.knees.clear();
        if let Some(props) = self.contents.props {
            props.move_platforms(self, &mut stepping);
        }
        self.make_wishes(&mut stepping);
        self.push_movers_apart(&mut stepping);
        // Last, so that no push can leave a mover inside the level.
        for slot in bits(self.contents.core.sets.movers & !self.contents.core.sets.platforms) {
            self.move_through_level(slot, &mut stepping);
        }
        self.report_touches(stepping.has_passing_pairs);
        Ok(())
    }

    #[inline]
    fn make_wishes(&mut self, stepping: &mut Stepping<'_, '_, S>) {
        let (dt, mut blocked_by_all, mut kinds) = (stepping.dt, Flags::all(), Flags::empty());
        for slot in bits(self.contents.core.sets.movers & !self.contents.core.sets.platforms) {
            let mover = self.contents.mover_mut(slot);
            mover.velocity.y =
                (mover.velocity.y - S::scale_raw(mover.gravity, dt)).max(-MAX_SPEED).min(MAX_SPEED);
            self.scratch.travel[slot] = mover.velocity.scaled::<S>(dt);
            if mover.has(Flags::COLLIDE_ACTORS) {
                blocked_by_all &= Flags::from_bits_retain(mover.flags.into());
                kinds |= mover.blocked_by();
            }
        }
        stepping.has_passing_pairs = !blocked_by_all.contains(kinds);
    }

    #[inline]
    fn move_through_level(&mut self, slot: usize, stepping: &mut Stepping<'_, '_, S>) {
        let wish = self.scratch.travel[slot % MAX_MOVERS];
        if let Some(made) = self.contents.move_freely(slot, wish) {
            self.scratch.travel[slot % MAX_MOVERS] = made;
            if let Some(trace) = stepping.trace.as_mut().filter(|_| made != Point::ZERO) {
                trace(self.contents.party(slot).0, self.contents.position(slot).metres());
            }
            return;
        }
        let before = self.contents.mover(slot).met;
        if let Some(props) = self.contents.props {
            props.turn(self, slot, stepping);
        }
        let start = self.contents.mover(slot).centre;
        self.travel(slot, wish, Handle::NULL, stepping);
        self.scratch.travel[slot % MAX_MOVERS] = self.contents.mover(slot).centre - start;
        self.perch(slot, &stepping.perches);
        let after = &self.contents.mover(slot).met;
        if (after.marks ^ before.marks) & (mark::GROUNDED | mark::HIT) != 0
            || after.ground_owner != before.ground_owner
            || after.has(mark::CRUSHED)
        {
            self.report_contacts(slot, &before, stepping.dt);
        }
    }

    /// Takes a mover as far toward `wish` as it can go. With a `carrier`, that platform is taking it.
    #[inline(never)]
    pub(super) fn travel(
        &mut self,
        slot: usize,
        wish: Point,
        carrier: Handle,
        stepping: &mut Stepping<'_, '_, S>,
    ) {
        let contents = &self.contents;
        // A move needs neither of these. Without them the copy is two short runs, which a board makes
        // in place and not by a call to `memcpy`.
        let mut mover = Mover { touching: 0, ghost_user: 0, ..*contents.mover(slot) };
        let mut swept = Swept::new();
        let mut path = Path::new(slot, mover.centre, wish);
        let (knees, is_watched) = (
            &mut self.scratch.knees,
            stepping.has_passing_pairs || stepping.trace.is_some() || contents.props.is_some(),
        );
        let mut on_piece = |centre: Point, remaining: Point| {
            if let Some(trace) = &mut stepping.trace {
                let offset = centre - contents.mover(slot).centre;
                trace(
                    contents.mover(slot).handle(slot),
                    (contents.position(slot) + offset).metres(),
                );
            }
            if let Some(props) = contents.props {
                props.sweep_triggers(contents, slot, (path.last(), centre), &mut swept);
            }
            path.extend::<S>(centre, remaining, stepping.has_passing_pairs.then_some(knees));
        };
        if mover.has(Flags::COLLIDE_WORLD) {
            let mut mobile = Mobile::new(
                contents,
                (&mut self.scratch.planes, self.held),
                (slot, &mut mover),
                is_watched.then_some(&mut on_piece),
            );
            mobile.travel(wish, carrier);
        } else {
            (mover.centre, mover.met) = (mover.within_world(mover.centre + wish), Met::default());
            on_piece(mover.centre, Point::ZERO);
        }
        let stored = self.contents.mover_mut(slot);
        (stored.centre, stored.velocity, stored.met, stored.climb) =
            (mover.centre, mover.velocity, mover.met, mover.climb);
        if let Some(props) = self.contents.props {
            props.note_swept(&mut self.contents, slot, &swept);
        }
    }

    /// A mover that came down on another stands on it.
    #[inline]
    fn perch(&mut self, slot: usize, perches: &Perches) {
        if let Some(lower) = perches.under(slot) {
            let (under, rise) =
                (self.contents.party(lower).0, self.contents.mover(lower).velocity.y);
            let Mover { met, velocity, .. } = self.contents.mover_mut(slot);
            velocity.y = velocity.y.max(rise.min(0));
            if !met.has(mark::GROUNDED) {
                (met.marks, met.ground, met.ground_owner) =
                    (met.marks | mark::GROUNDED, Normal::new::<S>(Vec3::UP), under);
            }
        }
    }

    #[inline(never)]
    fn report_contacts(&mut self, slot: usize, before: &Met, dt: S::Unit) {
        if let Some(props) = self.contents.props {
            props.change_footing(&mut self.contents, slot, before.ground_owner, dt);
        }
        let after = &self.contents.mover(slot).met;
        let began = |mark| after.has(mark) && !before.has(mark);
        let happened = [
            (began(mark::HIT), EventKind::HitLevel, after.hit_owner),
            (began(mark::GROUNDED), EventKind::Landed, after.ground_owner),
            (
                before.has(mark::GROUNDED) && !after.has(mark::GROUNDED),
                EventKind::LeftGround,
                before.ground_owner,
            ),
            (after.has(mark::CRUSHED), EventKind::Crushed, after.hit_owner),
        ];
        for &(_, kind, other) in happened.iter().filter(|(did, ..)| *did) {
            self.events.push(kind, self.contents.party(slot), (other, self.contents.user(other)));
        }
    }
}
