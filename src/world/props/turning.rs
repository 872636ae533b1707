//! Turning a prop, as far as is clear.
//!
//! A turn is made in increments so short that every point goes nearly straight. Each needs planes
//! that part the prop from its obstacles both before and after it, with a push where that helps. A
//! point that is before a plane at both ends of a straight path never crosses it.

use super::Look;
use super::instance::Instance;
use super::state::{Role, flag};
use super::survey::Goal;
use crate::math::{
    Aabb, Fraction, METRE, Number, Point, Quat, Real, Scalar, UnitQuat, Vec3, WORLD_LIMIT,
};
use crate::model::Bone;
use crate::shape::Upright;
use crate::world::motion::fit::{Limits, fit};
use crate::world::motion::region::{Pass, Region};
use crate::world::mover::Mover;
use crate::world::step::Stepping;
use crate::world::{Contents, Flags, World};
use crate::{Error, Handle};

/// The most increments in one step.
const MAX_INCREMENTS: usize = 64;
/// An increment that is not clear is halved this many times before the rest is refused.
pub(super) const HALVINGS: u32 = 2;

impl<S: Scalar> World<'_, S> {
    /// Sets the rotation that a prop or platform turns to in the next step. A prop goes only as far
    /// as is clear: see [`MoverState::turn_refused`](crate::MoverState::turn_refused). A hit model
    /// turns at once.
    pub fn set_rotation(&mut self, mover: Handle, rotation: Quat<S>) -> Result<(), Error> {
        let slot = self.contents.mover_slot(mover)?;
        let state = &mut self.contents.carried_mut(slot).ok_or(Error::WrongKind)?.state;
        let Some(UnitQuat(turn)) = &UnitQuat::from_quat(rotation) else {
            return Err(Error::OutOfRange);
        };
        if state.is(Role::HitModel) {
            self.contents.set_turn(slot, turn);
        } else {
            state.other_turn = *turn;
            state.set(flag::TO_TURN, true);
        }
        Ok(())
    }

    /// How an instance, prop, platform or hit model is turned. Other movers never are.
    pub fn rotation(&self, handle: Handle) -> Result<Quat<S>, Error> {
        let turn = match self.contents.instance_of(handle) {
            Some(instance) => &instance.state.turn,
            None => self.contents.mover_slot(handle).map(|_| &UnitQuat::NONE.0)?,
        };
        Ok(UnitQuat(*turn).to_quat())
    }

    pub(super) fn turn_prop(&mut self, slot: usize, stepping: &mut Stepping<'_, '_, S>) {
        let (mut increments, mut halvings) = (0, 0);
        while let Some(Instance { state, .. }) = self.contents.carried_mut(slot) {
            let wants = state.has(flag::TO_TURN) && state.turn != state.other_turn;
            if !wants || increments == MAX_INCREMENTS || halvings > HALVINGS {
                state.set(flag::TO_TURN, false);
                return state.set(flag::REFUSED, wants);
            }
            increments += 1;
            let mut change = Change {
                turn: UnitQuat(state.other_turn),
                pose: &[],
                share: S::Unit::ONE,
                sweep: 0,
            };
            let mover = self.contents.mover(slot);
            if mover.has(Flags::COLLIDE_WORLD) {
                change.shorten(self.contents.turn_of(slot), mover, halvings);
                match self.make_room(slot, &change) {
                    None => {
                        halvings += 1;
                        continue;
                    }
                    Some(true) => {
                        stepping.trace(&self.contents, slot, &self.contents.mover(slot).centre)
                    }
                    Some(false) => {}
                }
            }
            self.contents.set_turn(slot, &change.turn.0);
        }
    }

    /// Gives a prop the shortest push with which it can make a change and stay clear, if there is one,
    /// and says whether that moved it.
    pub(super) fn make_room(&mut self, slot: usize, change: &Change<'_, S>) -> Option<bool> {
        let (contents, mover) = (&self.contents, self.contents.mover(slot));
        let (skin, mut goal) = (i32::from(mover.skin), contents.body(mover, &mover.centre));
        goal.change(change);
        let most = change.sweep.min(16 * METRE) + skin;
        let (planes, body) = (&mut self.scratch.planes, Upright::default());
        let region = &mut Region::new(planes, self.held, body, S::from_raw(skin), S::Unit::ONE);
        region.begin(&Aabb::cube(&Point::ZERO, most), &Vec3::ZERO);
        let bounds = &Aabb::cube(&mover.centre, mover.size.z + change.sweep + most + skin);
        let goal = Some(&Goal { solid: &goal, share: change.share });
        let look = Look { mover, slot, bounds, carrier: Handle::NULL, goal };
        // A second look checks the push against any planes that there was no room to keep.
        loop {
            contents.survey(&look, region);
            if region.pass == Pass::Check {
                break;
            }
            if !find_way_out(region) {
                return None;
            }
            if !region.overflowed {
                break;
            }
            region.pass = Pass::Check;
        }
        let push = region.wish.to_point();
        let centre = mover.centre + push;
        if region.allowed < S::Unit::ONE || !push.is_within(most) || !centre.is_within(WORLD_LIMIT)
        {
            return None;
        }
        self.contents.mover_mut(slot).centre = centre;
        Some(!push.is_within(0))
    }
}

/// What a prop is to become.
pub(super) struct Change<'c, S: Scalar> {
    pub turn: UnitQuat,
    /// If this is not empty, it keeps its rotation instead.
    pub pose: &'c [Bone<S>],
    /// How far its spheres go toward that pose.
    pub share: S::Unit,
    /// No point of it goes farther than this.
    pub sweep: i32,
}

impl<S: Scalar> Change<'_, S> {
    /// Brings its rotation back to the next on the way there, over which no point of a prop strays
    /// more than a quarter of the skin from a straight line.
    fn shorten(&mut self, from: &[i32; 4], prop: &Mover, mut halvings: u32) {
        let (mut angle, mut share) = (angle_between::<S>(from, &self.turn.0), S::Unit::ONE);
        let arc = |radius: i32, angle: u32| {
            ((u64::from(4 * radius as u32) * u64::from(angle)) >> 32) as i32
        };
        loop {
            self.sweep = arc(prop.size.z, angle);
            if arc(self.sweep, angle) <= 2 * i32::from(prop.skin) {
                let Some(fewer) = halvings.checked_sub(1) else { break };
                halvings = fewer;
            }
            (angle, share) = (angle / 2, share.half());
        }
        if share < S::Unit::ONE {
            self.turn = UnitQuat(*from).toward::<S>(self.turn, share);
        }
    }
}

/// The angle between two rotations in radians, as unsigned Q2.30. It may be an eighth too large.
pub(super) fn angle_between<S: Scalar>(a: &[i32; 4], b: &[i32; 4]) -> u32 {
    /// More than is lost with the low bits.
    const ROUNDING: u32 = 1 << 15;
    // The squares of half the chords to `b` and to its opposite, which is the same rotation.
    let (mut near, mut far) = (0, 0);
    for index in 0..4 {
        let (from, to) = (a[index] >> 16, b[index] >> 16);
        (near, far) = (near + (from - to) * (from - to), far + (from + to) * (from + to));
    }
    (S::Unit::from_raw(near.min(far)).root().to_raw() as u32 / 2 + ROUNDING) * 9
}

impl<S: Scalar> Contents<'_, S> {
    /// Turns the box or model on a mover at once.
    pub(super) fn set_turn(&mut self, slot: usize, turn: &[i32; 4]) {
        if let Some(instance) =
            self.carried_mut(slot).filter(|instance| instance.state.turn != *turn)
        {
            instance.state.turn = *turn;
            self.refresh(usize::from(self.mover(slot).instance) - 1);
        }
    }
}

/// Makes a region's wish the shortest move that gives every plane its skin, and says if that leaves
/// each three quarters of it.
fn find_way_out<S: Scalar>(region: &mut Region<'_, S>) -> bool {
    let mut limits = Limits::new();
    for plane in region.planes.iter() {
        limits.add(&plane.normal, plane.gap);
    }
    region.wish = fit(&limits, Vec3::ZERO);
    limits.iter().all(|limit| limit.after(region.wish) > -region.skin.half().half())
}
