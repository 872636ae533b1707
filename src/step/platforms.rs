//! Platforms: they move first in a step, carry their riders, and push whoever is in their way.

use super::context::Step;
use crate::math::{METRE, Point, Real, Rotation, Scalar, UNIT_ONE, UnitQuat, WORLD_LIMIT, bits};
use crate::model::{ColliderPair, PieceHit};
use crate::movement::{Motion, MoveRules};
use crate::scene::{Anchor, Flags, Scene};
use crate::status::require;
use crate::{Error, Handle};

/// The farthest that a platform goes in one step, along any axis.
const LONGEST_MOVE: i32 = 2000 * METRE;
/// A turn is made in stages of no more than `1 << STAGE_SHIFT` as an angle: a quarter of a radian, over
/// which arcs are nearly straight.
const STAGE_SHIFT: u32 = 28;

/// Where a platform is, and how it is turned.
#[derive(Clone, Copy, PartialEq)]
struct Transform {
    position: Point,
    rotation: UnitQuat,
}

/// One stage of a platform's move.
struct Stage {
    platform: usize,
    from: Transform,
    to: Transform,
}

impl Stage {
    /// How far a point that is fixed to the platform goes.
    fn carries<S: Scalar>(&self, point: Point) -> Point {
        let mut offset = point - self.from.position;
        if self.from.rotation != self.to.rotation {
            let local = Rotation::<S>::new(self.from.rotation).undo(offset.metres::<S>());
            offset = Rotation::<S>::new(self.to.rotation).apply(local).to_point();
        }
        self.to.position - point + offset
    }
}

/// Sets where a platform goes in the next step.
pub fn send_platform<S: Scalar>(
    scene: &mut Scene<'_, S>,
    platform: Handle,
    place: Point,
) -> Result<(), Error> {
    let slot = scene.mover_slot(platform)?;
    require(scene.sets.platforms >> slot & 1 == 1, Error::WrongKind)?;
    require((place - scene.position(slot)).is_within(LONGEST_MOVE), Error::OutOfRange)?;
    let body = scene.attached_mut(slot).ok_or(Error::WrongKind)?;
    body.anchor = Anchor::Mover { slot: slot as u8, goal: Some(place) };
    Ok(())
}

impl<S: Scalar> Step<'_, '_, S> {
    pub fn move_platforms(&mut self) {
        for platform in bits(self.scene.sets.platforms) {
            let Some((mut from, goal)) = self.take_goal(platform) else { continue };
            for left in (1..=(from.rotation.angle_to::<S>(goal.rotation) >> STAGE_SHIFT) + 1).rev()
            {
                let share = S::Unit::from_raw(UNIT_ONE / left as i32);
                let to = if left == 1 {
                    goal
                } else {
                    let position =
                        from.position + (goal.position - from.position).scaled::<S>(share);
                    Transform {
                        position,
                        rotation: from.rotation.toward::<S>(goal.rotation, share),
                    }
                };
                self.make_stage(&Stage { platform, from, to });
                from = to;
            }
        }
    }

    /// Where a platform starts this step and where it ends it, unless it is still.
    fn take_goal(&mut self, platform: usize) -> Option<(Transform, Transform)> {
        let state = self.scene.mover(platform).state;
        let body = self.scene.attached_mut(platform)?;
        let Anchor::Mover { goal, .. } = &mut body.anchor else { return None };
        let shift = match goal.take() {
            Some(place) => (place - state.centre).clamped(LONGEST_MOVE),
            None => state.velocity.scaled::<S>(self.dt),
        };
        let from = Transform { position: state.centre, rotation: body.rotation };
        let to = Transform {
            position: (state.centre + shift).clamped(WORLD_LIMIT),
            rotation: body.goal_rotation,
        };
        (from != to).then_some((from, to))
    }

    /// Takes a platform through one stage, and then the movers that this shoves and whatever stands on them.
    fn make_stage(&mut self, stage: &Stage) {
        self.scene
            .movers
            .get_mut(stage.platform)
            .into_iter()
            .for_each(|it| it.state.centre = stage.to.position);
        self.scene.set_rotation(stage.platform, stage.to.rotation);
        self.wake_around(stage.platform, stage.to.position - stage.from.position);
        let (mut unmoved, mut waiting) = (self.scene.sets.actors(), 0);
        for slot in bits(unmoved) {
            if let Some(shove) = self.shove(stage, slot) {
                self.change_travel(slot, |travel| travel.desired = shove);
                waiting |= 1 << slot;
            }
        }
        while let Some(slot) = bits(waiting).next() {
            (waiting, unmoved) = (waiting & !(1 << slot), unmoved & !(1 << slot));
            let (uppers, rigid) =
                (self.standing_on(slot, unmoved), stage.carries::<S>(self.scene.position(slot)));
            let shortfall = self.carry(stage.platform, slot) - rigid;
            for upper in bits(uppers) {
                let shove = stage.carries::<S>(self.scene.position(upper)) + shortfall;
                self.change_travel(upper, |travel| travel.desired = shove);
            }
            waiting |= uppers;
            self.riders |= if self.riders >> slot & 1 == 1 { uppers } else { 0 };
        }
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

    /// How a platform that has just made a stage moves a mover: all the way if the mover rides it, or else
    /// out of the way. One that is slower than the mover's skin is thick leaves it to push itself out.
    fn shove(&mut self, stage: &Stage, slot: usize) -> Option<Point> {
        let (scene, platform) = (&*self.scene, stage.platform);
        let (mover, carrier) = (scene.mover(slot), scene.mover(platform));
        let skin = i32::from(mover.settings.skin);
        let reaches =
            mover.size.radius() + mover.size.half_height + carrier.size.radius() + 2 * skin;
        let apart = (mover.state.centre - stage.from.position).max_abs() - reaches;
        if apart > (stage.to.position - stage.from.position).max_abs()
            || !mover.has(Flags::COLLIDE_WORLD)
            || !mover.notices(slot, carrier, platform)
        {
            return None;
        }
        let rigid = stage.carries::<S>(scene.position(slot));
        // From where it would be if it were carried, it is as far from the platform as it was.
        let sweep =
            |offset: Point| self.sweep_at(platform, slot, mover.state.centre + rigid, offset);
        // One that was just put there has yet to find its ground, which must not sink from under it.
        let is_new =
            !mover.is_grounded() && mover.state.velocity.y == 0 && mover.settings.gravity > 0;
        let is_ground =
            |hit: PieceHit<S>| hit.normal.y >= S::Unit::from_raw(mover.settings.rules().cos_slope);
        if (apart <= 0 && mover.state.contacts.ground.owner == carrier.handle(platform))
            || (is_new && sweep(Point::upward(-skin * 3 / 2)).is_some_and(is_ground))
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
        platform: usize,
        slot: usize,
        centre: Point,
        offset: Point,
    ) -> Option<PieceHit<S>> {
        let (scene, local) = (&*self.scene, self.scene.local_aabb(slot));
        let swept = local.union(local.translated(offset)).translated(centre);
        swept.overlaps(&scene.body_aabb(platform)).then_some(())?;
        let (body, target) =
            (&scene.body(slot, centre), &scene.collider(scene.attached(platform)?));
        let (direction, length) = offset.metres::<S>().normalize();
        let pair = ColliderPair { body, target, mask: scene.mover(slot).settings.mask };
        pair.cast(direction, length, 0).filter(|hit| !hit.inside)
    }

    /// Makes a mover's desired move for a platform, and gives the move that was made. The mover slides
    /// along anything else that is solid, and keeps its footing and its velocity.
    fn carry(&mut self, platform: usize, slot: usize) -> Point {
        let (mover, others) =
            (self.scene.mover(slot), self.scene.sets.platforms & !(1 << platform));
        let (start, rules) =
            (mover.state.centre, MoveRules { motion: Motion::Slide, ..mover.settings.rules() });
        let made = self.try_move(slot, &rules, others, None).state.centre - start;
        self.scene.movers.get_mut(slot).into_iter().for_each(|mover| mover.state.centre += made);
        self.change_travel(slot, |travel| travel.carry += made);
        self.wake_around(slot, made);

        // A mover that fell short of a push by half its own width may be wholly behind the platform by
        // the time that it moves, and so would not find that it was crushed.
        let desired = self.travel(slot).desired;
        let push =
            if self.riders >> slot & 1 == 1 { Point::upward(desired.y.max(0)) } else { desired };
        let (direction, length) = push.metres::<S>().normalize();
        if (length - made.height::<S>(direction)).to_raw()
            > self.scene.body(slot, start).half_thickness()
        {
            let crusher = self.scene.party(platform).handle;
            self.change_travel(slot, |travel| travel.crusher = crusher);
        }
        made
    }
}
