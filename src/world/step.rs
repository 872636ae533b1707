//! One step of the world.

use super::definition::{MAX_SPEED, ranged};
use super::motion::Mobile;
use super::mover::{MAX_MOVERS, Met, Mover, Normal, mark};
use super::props::Swept;
use super::{Contents, EventKind, Flags, World};
use crate::math::{METRE, Point, Scalar, Vec3, bits};
use crate::{Error, Handle};

/// Told the slot of a mover, and where its centre is at the end of a straight piece of its path.
pub(super) type Trace<'f, S> = dyn FnMut(&Contents<'_, S>, usize, &Point) + 'f;

/// What the stages of one step share.
pub(super) struct Stepping<'t, 'f, S: Scalar> {
    pub dt: S::Unit,
    /// A thin reference, or the compiler would link the tracer for a step that has none.
    pub trace: Option<&'t mut &'f mut Trace<'f, S>>,
    /// Whether some pair of movers may pass through each other, so that paths must be kept.
    pub has_passing_pairs: bool,
}

impl<S: Scalar> Stepping<'_, '_, S> {
    /// Tells the game, if it asked, that a straight piece of a mover's path ends with its centre there.
    pub(super) fn trace(&mut self, contents: &Contents<'_, S>, slot: usize, centre: &Point) {
        if let Some(trace) = &mut self.trace {
            trace(contents, slot, centre);
        }
    }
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
        let mut trace: &mut Trace<'_, S> = &mut |contents, slot, centre| {
            let mover = contents.mover(slot);
            trace(mover.handle(slot), (contents.position(slot) - mover.centre + *centre).metres());
        };
        self.run_step(dt, Some(&mut trace))
    }

    fn run_step<'f>(
        &mut self,
        dt: S,
        trace: Option<&mut &'f mut Trace<'f, S>>,
    ) -> Result<(), Error> {
        // A time too short to move anything could be subnormal, which processors treat differently.
        let dt = if ranged(dt, 0, METRE)? == 0 { S::ZERO } else { dt }.to_unit();
        let stepping = &mut Stepping { dt, trace, has_passing_pairs: false };
        self.events.clear();
        self.scratch.knees.clear();
        if let Some(props) = self.contents.props {
            props.move_platforms(self, stepping);
        }
        self.make_wishes(stepping);
        self.push_movers_apart();
        // Last, so that no push can leave a mover inside the level.
        for slot in bits(self.contents.core.sets.movers & !self.contents.core.sets.platforms) {
            self.move_through_level(slot, stepping);
        }
        self.report_touches(stepping.has_passing_pairs);
        Ok(())
    }

    fn make_wishes(&mut self, stepping: &mut Stepping<'_, '_, S>) {
        let (dt, mut blocked_by_all, mut kinds) = (stepping.dt, Flags::all(), Flags::empty());
        for slot in bits(self.contents.core.sets.movers & !self.contents.core.sets.platforms) {
            let mover = self.contents.mover_mut(slot);
            mover.velocity.y =
                (mover.velocity.y - S::scale_raw(mover.gravity, dt)).clamp(-MAX_SPEED, MAX_SPEED);
            self.scratch.travel[slot] = mover.velocity.scaled::<S>(dt);
            if mover.has(Flags::COLLIDE_ACTORS) {
                blocked_by_all &= Flags::from_bits_retain(mover.flags.into());
                kinds |= mover.blocked_by();
            }
        }
        stepping.has_passing_pairs = !blocked_by_all.contains(kinds);
    }

    fn move_through_level(&mut self, slot: usize, stepping: &mut Stepping<'_, '_, S>) {
        let (mover, wish) =
            (self.contents.mover_mut(slot), &mut self.scratch.travel[slot % MAX_MOVERS]);
        if mover.repeat::<S>(wish, stepping.dt) {
            if stepping.trace.is_some() {
                stepping.trace(&self.contents, slot, &self.contents.mover(slot).centre);
            }
            return;
        }
        self.move_anew(slot, stepping);
    }

    fn move_anew(&mut self, slot: usize, stepping: &mut Stepping<'_, '_, S>) {
        let met = &self.contents.mover(slot).met;
        let (before, was_on) = (met.marks, met.ground_owner);
        if let Some(props) = self.contents.props {
            props.turn(self, slot, stepping);
        }
        self.travel(slot, Handle::NULL, stepping);
        if let Some(lower) = self.contents.mover_mut(slot).take_perch() {
            self.perch(slot, lower);
        }
        if let Some(props) = self.contents.props {
            props.change_footing(&mut self.contents, slot, was_on, stepping.dt);
        }
        let Met { marks, ground_owner, hit_owner, .. } = self.contents.mover(slot).met;
        if marks & !before & mark::HIT != 0 {
            self.tell(EventKind::HitLevel, slot, hit_owner);
        }
        if (marks ^ before) & mark::GROUNDED != 0 {
            let (kind, ground) = if marks & mark::GROUNDED != 0 {
                (EventKind::Landed, ground_owner)
            } else {
                (EventKind::LeftGround, was_on)
            };
            self.tell(kind, slot, ground);
        }
        if marks & mark::CRUSHED != 0 {
            self.tell(EventKind::Crushed, slot, hit_owner);
        }
    }

    /// Takes a mover as far as it can go toward its wish in the scratch, and leaves there the move that
    /// it made. With a `carrier`, that platform is taking it, and it keeps its footing and velocity.
    pub(super) fn travel(
        &mut self,
        slot: usize,
        carrier: Handle,
        stepping: &mut Stepping<'_, '_, S>,
    ) {
        let (mut mover, mut swept) = (*self.contents.mover(slot), Swept::new());
        let wish = self.scratch.travel[slot % MAX_MOVERS];
        let memory = (&mut *self.scratch, &mut *self.held, &mut swept);
        Mobile::new(&self.contents, memory, (slot, &mut mover, carrier), &wish, stepping).travel();
        let stored = self.contents.mover_mut(slot);
        self.scratch.travel[slot % MAX_MOVERS] = mover.centre - stored.centre;
        if carrier == Handle::NULL {
            *stored = mover;
        } else {
            stored.centre = mover.centre;
        }
        if let Some(props) = self.contents.props {
            props.note_swept(&mut self.contents, slot, &swept);
        }
    }

    /// A mover that came down on another stands on it.
    fn perch(&mut self, slot: usize, lower: usize) {
        let under = self.contents.mover(lower);
        let (under, rise) = (under.handle(lower), under.velocity.y);
        let mover = self.contents.mover_mut(slot);
        mover.forget_repeats();
        let Mover { met, velocity, .. } = mover;
        velocity.y = velocity.y.max(rise.min(0));
        if !met.has(mark::GROUNDED) {
            (met.marks, met.ground, met.ground_owner) =
                (met.marks | mark::GROUNDED, Normal::UP, under);
        }
    }

    /// Records that something happened to a mover.
    pub(super) fn tell(&mut self, kind: EventKind, slot: usize, other: Handle) {
        self.events.push(kind, &[self.contents.party(slot), (other, self.contents.user(other))]);
    }
}
