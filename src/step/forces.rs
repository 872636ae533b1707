//! What gravity and the ground do to a mover's velocity, before its move and after it. All of it is in the
//! mover's own frame.

use crate::math::{Dir, LEAST_DIVISOR, Point, Real, Scalar, Vec3};
use crate::movement::{Contacts, MAX_SPEED, Motion, MoveFlags, MoveResult, MoveState};
use crate::scene::{Flags, Mover, Scene};

/// The velocity that a mover makes a step's move with.
pub fn accelerated<S: Scalar>(scene: &Scene<'_, S>, mover: &Mover, dt: S::Unit) -> Point {
    let (mut velocity, fall) = (mover.state.velocity, S::scale_raw(mover.settings.gravity, dt));
    if is_launcher(mover) && mover.is_grounded() {
        velocity.y += rise_on_ramp::<S>(&mover.state.contacts, velocity);
    }
    velocity.y = (velocity.y - fall).clamp(-MAX_SPEED, MAX_SPEED);
    if is_braked(mover) { braked(scene, mover, velocity, fall) } else { velocity }
}

fn is_launcher(mover: &Mover) -> bool {
    mover.has(Flags::LAUNCH) && mover.settings.motion == Motion::Walk
}

/// Whether friction acts on a mover before its move. A walker goes as fast as it is told to, and is slowed after.
pub fn is_braked(mover: &Mover) -> bool {
    mover.settings.friction != 0 && mover.settings.motion.coasts() && mover.is_grounded()
}

/// How fast a walker's ground takes it up. The edge of a kerb is no ramp, however it leans.
fn rise_on_ramp<S: Scalar>(contacts: &Contacts, velocity: Point) -> i32 {
    let normal = contacts.ground.normal.direction::<S>();
    if normal.y < S::Unit::from_raw(LEAST_DIVISOR) {
        return 0;
    }
    let rise = (-velocity.flat().height::<S>(normal)).over(normal.y);
    let most = if contacts.flags.contains(MoveFlags::ON_EDGE) { 0 } else { MAX_SPEED };
    rise.clamp(S::from_raw(-MAX_SPEED), S::from_raw(most)).to_raw()
}

/// The upward velocity of a launcher whose move has ended on the ground. It is relative to the ramp.
fn rise_over_ramp<S: Scalar>(before: &Mover, after: &MoveState) -> i32 {
    let [asked, made] =
        [before.state.velocity, after.velocity].map(|it| rise_on_ramp::<S>(&after.contacts, it));
    // A move may end just on a crest, with a rise that its new ground won't give it.
    let spare = if before.is_grounded() { before.state.velocity.y - made } else { 0 };
    // A wall may keep it from the ramp that it is steered up, where it would hop on the spot.
    let denied = (asked - made).max(0);
    (if spare > 0 { spare } else { after.velocity.y.min(0) } - denied).clamp(-MAX_SPEED, MAX_SPEED)
}

/// What friction leaves of a velocity that has one step's fall in it.
fn braked<S: Scalar>(scene: &Scene<'_, S>, mover: &Mover, velocity: Point, fall: i32) -> Point {
    let ground = &mover.state.contacts.ground;
    let lower = lower_mover(scene, &mover.state);
    let normal: Dir<S> = if lower.is_some() { Vec3::UP } else { ground.normal.direction::<S>() };
    let drift =
        lower.map_or(Point::ZERO, |lower| mover.in_frame::<S>(lower.whole_velocity::<S>()).flat());
    let into = -velocity.height::<S>(normal);
    if into < S::ZERO {
        return velocity;
    }
    let slip = velocity - drift + normal.offset(into);
    match slowed::<S>(slip, mover.settings.grip(S::scale_raw(fall, normal.y))) {
        // Even a move straight into a slope would creep along it, by rounding.
        Point::ZERO if lower.is_none() => Point::ZERO,
        left => (velocity - slip + left).clamped(MAX_SPEED),
    }
}

/// A velocity with up to `loss` taken from its length.
fn slowed<S: Scalar>(velocity: Point, loss: i32) -> Point {
    let (direction, speed) = velocity.metres::<S>().normalize();
    let loss = S::from_raw(loss.max(0));
    if speed <= loss { Point::ZERO } else { velocity - direction.offset(loss) }
}

/// The mover that is another's ground, unless that is a platform.
pub fn lower_mover<'s, S: Scalar>(scene: &'s Scene<'_, S>, state: &MoveState) -> Option<&'s Mover> {
    let owner = state.contacts.ground.owner;
    let slot = scene.mover_slot(owner).ok().filter(|&slot| !scene.is_platform(slot))?;
    Some(scene.mover(slot))
}

/// The velocity that makes a move in a step.
pub fn velocity_of<S: Scalar>(offset: Point, dt: S::Unit) -> Point {
    let most = S::scale_raw(MAX_SPEED, dt);
    if most == 0 {
        return Point::ZERO;
    }
    offset.clamped(most).metres::<S>().map(|part| part.over(dt)).to_point().clamped(MAX_SPEED)
}

/// What the ground did in a move, in the world's frame.
pub struct GroundMotion {
    /// The velocity at which a platform carried the mover before it.
    pub ridden: Point,
    /// That of the ground which the mover ends on.
    pub ground_velocity: Point,
}

/// Settles what a mover's ground, or the loss of it, does to the velocities that its move has left.
pub fn change_footing<S: Scalar>(
    scene: &Scene<'_, S>,
    mover: &Mover,
    ridden: Point,
    dt: S::Unit,
    state: &mut MoveState,
) {
    let ridden = mover.in_frame::<S>(ridden);
    if !state.contacts.ground.is_some() {
        if is_launcher(mover) && mover.is_grounded() {
            // It may have touched a ramp that leads down, on its way off the end.
            state.velocity.y = state.velocity.y.min(mover.state.velocity.y);
        }
        state.carried = (state.carried + ridden.flat()).clamped(MAX_SPEED);
        state.velocity.y = (state.velocity.y + ridden.y).clamp(-MAX_SPEED, MAX_SPEED);
        return;
    }
    let carried = core::mem::replace(&mut state.carried, Point::ZERO) + ridden.flat();
    if let Some(lower) = lower_mover(scene, state) {
        // It falls no faster than what it has come down on.
        state.velocity.y = state.velocity.y.max(lower.state.velocity.y.min(0));
    } else if mover.settings.motion.coasts() && !scene.is_carrier(state.contacts.ground.owner) {
        // Only a walker can stop itself on landing.
        state.velocity = (state.velocity + carried).clamped(MAX_SPEED);
    }
    if is_launcher(mover) {
        state.velocity.y = rise_over_ramp::<S>(mover, state);
    }
    if mover.settings.friction != 0 && mover.settings.motion == Motion::Walk {
        let loss = mover.settings.grip(S::scale_raw(mover.settings.gravity, dt));
        state.velocity = Point { y: state.velocity.y, ..slowed::<S>(state.velocity.flat(), loss) };
    }
}

impl Mover {
    /// Takes the velocity for a step's move, and gives the move that it desires.
    pub(crate) fn begin_move<S: Scalar>(&mut self, velocity: Point, dt: S::Unit) -> Point {
        self.state.velocity = velocity;
        self.last.velocity = self.whole_velocity::<S>().clamped(MAX_SPEED);
        (velocity + self.state.carried).scaled::<S>(dt)
    }

    /// Takes what came of that move.
    pub(crate) fn end_move(&mut self, result: &MoveResult, ground_motion: &GroundMotion) {
        self.go_to(result.state.centre);
        self.state = result.state;
        let last = &mut self.last;
        last.rebound = result.bounced_at.map_or(Point::ZERO, |place| place - result.state.centre);
        last.ground_velocity = ground_motion.ground_velocity;
        if ground_motion.ridden != Point::ZERO {
            last.velocity = (last.velocity + ground_motion.ridden).clamped(MAX_SPEED);
        }
    }
}

/// The velocity of the mover that is another's ground, if one is.
pub fn velocity_of_lower<S: Scalar>(scene: &Scene<'_, S>, state: &MoveState) -> Option<Point> {
    let lower = lower_mover(scene, state)?;
    Some((lower.whole_velocity::<S>() + lower.last.ground_velocity).clamped(MAX_SPEED))
}
