//! Platforms, and instances that move: they go first in a step, carry their riders, and push whoever is in
//! their way.

use super::context::Step;
use super::forces::velocity_of;
use crate::math::{METRE, Point, Real, Scalar, Transform, UNIT_ONE, UnitQuat, WORLD_LIMIT, bits};
use crate::model::{ColliderPair, PieceHit};
use crate::movement::{Motion, MoveRules, MoveState};
use crate::scene::{Flags, Instance, Itinerary, Role, Scene};
use crate::status::require;
use crate::{Error, Handle};

/// The farthest that a platform goes in one step, along any axis.
const LONGEST_MOVE: i32 = 2000 * METRE;
/// A turn is made in stages of no more than `1 << STAGE_SHIFT` as an angle: a quarter of a radian, over
/// which arcs are nearly straight.
const STAGE_SHIFT: u32 = 28;

/// One stage of the move of a platform or an instance.
pub struct Stage {
    /// The slot of the instance, and what contacts call it.
    pub slot: usize,
    pub owner: Handle,
    /// No point of it is farther than this from its origin.
    pub radius: i32,
    pub from: Transform,
    pub to: Transform,
}

impl Stage {
    /// How far a point that is fixed to the platform goes.
    pub fn carries<S: Scalar>(&self, point: Point) -> Point {
        self.from.carries::<S>(&self.to, point)
    }

    /// How far its origin goes, along any axis.
    fn length(&self) -> i32 {
        (self.to.position - self.from.position).max_abs()
    }
}

/// Sets where the instance in a slot goes in the next step.
pub fn send<S: Scalar>(
    scene: &mut Scene<'_, S>,
    slot: usize,
    place: Point,
    rotation: Option<UnitQuat>,
) -> Result<(), Error> {
    let now = scene.origin(scene.instances.get(slot).ok_or(Error::StaleHandle)?);
    require((place - now).is_within(LONGEST_MOVE), Error::OutOfRange)?;
    let instance = scene.instances.get_mut(slot).ok_or(Error::StaleHandle)?;
    instance.send(Some(place), rotation.unwrap_or(instance.goal_rotation()));
    Ok(())
}

impl<S: Scalar> Step<'_, '_, S> {
    pub fn move_platforms(&mut self) {
        for platform in bits(self.scene.sets.platforms) {
            if let Some(slot) = self.scene.mover(platform).instance_slot() {
                self.follow_itinerary(slot, Self::shove_movers);
            }
        }
    }

    /// Takes the instance in a slot to its goal, and says whether that was any move. `after` sees to the
    /// movers, at the end of each stage.
    pub fn follow_itinerary(&mut self, slot: usize, after: fn(&mut Self, &Stage)) -> bool {
        let Some(mut whole) = self.take_goal(slot) else { return false };
        let goal = whole.to;
        for left in
            (1..=(whole.from.rotation.angle_to::<S>(goal.rotation) >> STAGE_SHIFT) + 1).rev()
        {
            let (share, Transform { position, rotation }) =
                (S::Unit::from_raw(UNIT_ONE / left as i32), whole.from);
            let to = if left == 1 {
                goal
            } else {
                let position = position + (goal.position - position).scaled::<S>(share);
                Transform { position, rotation: rotation.toward::<S>(goal.rotation, share) }
            };
            self.scene.set_transform(slot, to);
            after(self, &Stage { to, ..whole });
            whole.from = to;
        }
        true
    }

    /// The whole of an instance's move in this step, unless it is still.
    fn take_goal(&mut self, slot: usize) -> Option<Stage> {
        let (scene, instance) = (&*self.scene, self.scene.instances.get(slot)?);
        let (from, owner) = (scene.transform(instance), scene.name(slot, instance));
        let shift = match instance.goal_place() {
            Some(place) => (place - from.position).clamped(LONGEST_MOVE),
            None => scene.mover_of(instance).state.velocity.scaled::<S>(self.dt),
        };
        let to = Transform {
            position: (from.position + shift).clamped(WORLD_LIMIT),
            rotation: instance.goal_rotation(),
        };
        let stage =
            (from != to).then(|| Stage { slot, owner, radius: scene.radius(instance), from, to });
        let instance = self.scene.instances.get_mut(slot)?;
        instance.itinerary = if from == to { Itinerary::Still } else { Itinerary::Came(from) };
        instance.is_moving |= from != to && instance.role == Role::Solid;
        stage
    }

    /// The velocity of a platform or an instance at the place where a mover has come to stand on it.
    pub fn velocity_of_ground(&self, slot: usize, state: &MoveState) -> Point {
        let Some(ground @ Instance { itinerary: Itinerary::Came(from), .. }) =
            self.scene.instance_of(state.contacts.ground.owner)
        else {
            return Point::ZERO;
        };
        let place = state.centre - self.scene.lift(self.scene.mover(slot));
        velocity_of::<S>(-self.scene.transform(ground).carries::<S>(from, place), self.dt)
    }

    /// Moves the movers that a stage shoves, and whatever stands on them.
    pub fn shove_movers(&mut self, stage: &Stage) {
        self.wake_around(stage.to.position, stage.radius + stage.length());
        let (mut unmoved, mut waiting) = (self.scene.sets.actors(), 0);
        for slot in bits(unmoved) {
            if let Some(shove) = self.shove(stage, slot) {
                self.desire(slot, shove);
                waiting |= 1 << slot;
            }
        }
        while let Some(slot) = bits(waiting).next() {
            (waiting, unmoved) = (waiting & !(1 << slot), unmoved & !(1 << slot));
            let (uppers, rigid) =
                (self.standing_on(slot, unmoved), stage.carries::<S>(self.scene.position(slot)));
            let shortfall = self.carry(stage.owner, slot) - rigid;
            for upper in bits(uppers) {
                self.desire(upper, stage.carries::<S>(self.scene.position(upper)) + shortfall);
            }
            waiting |= uppers;
            self.riders |= if self.riders >> slot & 1 == 1 { uppers } else { 0 };
        }
    }

    /// Sets a mover's desired move, from one in the world's frame.
    fn desire(&mut self, slot: usize, offset: Point) {
        let desired = self.scene.mover(slot).in_frame::<S>(offset);
        self.change_travel(slot, |travel| travel.desired = desired);
    }

    /// Those of a set of movers that stand on the one in a slot.
    fn standing_on(&self, slot: usize, set: u32) -> u32 {
        let (scene, handle) = (&*self.scene, self.scene.party(slot).handle);
        // The lower one may have been teleported from under it.
        let near = scene.body_aabb(slot).expanded(Point::splat(METRE / 16));
        let stands = |&upper: &usize| {
            scene.mover(upper).state.contacts.ground.owner == handle
                && scene.body_aabb(upper).overlaps(&near)
        };
        bits(set).filter(stands).fold(0, |all, upper| all | 1 << upper)
    }

    /// How far a mover was from all that a stage moves, at the least and before the stage, unless the stage
    /// can't reach it or the two don't meet.
    pub fn distance_from(&self, stage: &Stage, slot: usize) -> Option<i32> {
        let (scene, mover) = (&*self.scene, self.scene.mover(slot));
        let reaches = mover.size.radius()
            + mover.size.half_height
            + stage.radius
            + 2 * i32::from(mover.settings.skin);
        let apart = (mover.state.centre - stage.from.position).max_abs() - reaches;
        let is_met = |instance| scene.is_noticed(instance, scene.mover_of(instance), slot);
        (apart <= stage.length() && scene.instances.get(stage.slot).is_some_and(is_met))
            .then_some(apart)
    }

    /// How a platform that has just made a stage moves a mover: all the way if the mover rides it, or else
    /// out of the way. One that is slower than the mover's skin is thick leaves it to push itself out.
    fn shove(&mut self, stage: &Stage, slot: usize) -> Option<Point> {
        let mover = self.scene.mover(slot);
        let apart = self.distance_from(stage, slot).filter(|_| mover.has(Flags::COLLIDE_WORLD))?;
        let (skin, rigid) =
            (i32::from(mover.settings.skin), stage.carries::<S>(self.scene.position(slot)));
        // From where it would be if it were carried, it is as far from the platform as it was.
        let sweep = |offset: Point| self.sweep_at(stage, slot, mover.state.centre + rigid, offset);
        // One that was just put there has yet to find its ground, which must not sink from under it.
        let is_new =
            !mover.is_grounded() && mover.state.velocity.y == 0 && mover.settings.gravity > 0;
        let is_ground = |hit: PieceHit<S>| {
            mover.direction_in_frame::<S>(hit.normal).y
                >= S::Unit::from_raw(mover.settings.rules().cos_slope)
        };
        if (apart <= 0 && mover.state.contacts.ground.owner == stage.owner)
            || (is_new
                && sweep(mover.in_world::<S>(Point::upward(-skin * 3 / 2))).is_some_and(is_ground))
        {
            self.riders |= 1 << slot;
            return Some(rigid);
        }
        let PieceHit { distance, normal, .. } =
            (!rigid.is_within(skin)).then(|| sweep(-rigid))??;
        let (direction, length) = rigid.metres::<S>().normalize();
        Some(normal.offset((length - distance).times(direction.dot(normal)) + S::from_raw(skin)))
    }

    /// Where a mover whose centre goes from a place by an offset meets a platform, unless it starts inside.
    fn sweep_at(
        &self,
        stage: &Stage,
        slot: usize,
        centre: Point,
        offset: Point,
    ) -> Option<PieceHit<S>> {
        let (scene, mover) = (&*self.scene, self.scene.mover(slot));
        let (local, platform) = (scene.local_aabb(mover), scene.instances.get(stage.slot)?);
        let swept = local.union(local.translated(offset)).translated(centre);
        swept.overlaps(&scene.instance_aabb(platform)).then_some(())?;
        let (body, target) = (&scene.body(mover, centre), &scene.collider(platform));
        let (direction, length) = offset.metres::<S>().normalize();
        let pair = ColliderPair { body, target, mask: mover.settings.mask };
        pair.cast(direction, length, 0).filter(|hit| !hit.inside)
    }

    /// Makes a mover's desired move for a platform, and gives the move that was made. The mover slides
    /// along anything else that is solid, and keeps its footing and its velocity.
    fn carry(&mut self, platform: Handle, slot: usize) -> Point {
        let rules = carrying_rules(&self.scene.mover(slot).settings.rules());
        let centre = self.try_move(slot, &rules, platform, None).state.centre;
        let Some(mover) = self.scene.movers.get_mut(slot) else { return Point::ZERO };
        let made = mover.ride_to(centre);
        let reach = mover.outline().radius() + made.max_abs();
        self.wake_around(centre, reach);

        // A mover that fell short of a push by half its own width may be wholly behind the platform by
        // the time that it moves, and so would not find that it was crushed.
        let (mover, desired) = (self.scene.mover(slot), self.travel(slot).desired);
        let push =
            if self.riders >> slot & 1 == 1 { Point::upward(desired.y.max(0)) } else { desired };
        let (direction, length) = push.metres::<S>().normalize();
        let shortfall = length - mover.in_frame::<S>(made).height::<S>(direction);
        if shortfall.to_raw() > self.scene.body(mover, centre).half_thickness() {
            self.change_travel(slot, |travel| travel.crusher = platform);
        }
        made
    }
}

/// The rules by which a mover is carried or pushed.
pub fn carrying_rules(own: &MoveRules) -> MoveRules {
    MoveRules { motion: Motion::Slide, ..*own }
}
