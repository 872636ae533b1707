//! Turning and posing movers whose body is a box or a model.

use super::context::Step;
use crate::math::{Fraction, Number, Point, Real, Scalar, UNIT_ONE, UnitQuat};
use crate::model::{Bone, Collider};
use crate::movement::{
    Candidate, ConvexBody, Goal, Hull, Increment, MoveInput, Region, Scratch, make_room,
};
use crate::scene::{Blockers, Flags, Itinerary, Role, Scene, SceneObstacles};
use crate::{Error, Handle};

/// The most increments of a turn in one step.
const MAX_INCREMENTS: usize = 64;
/// An increment that is not clear is halved this many times before the rest is refused.
const HALVINGS: u32 = 2;

impl<S: Scalar> Step<'_, '_, S> {
    /// Turns a prop toward the rotation that it was asked for, as far as is clear.
    pub fn turn_prop(&mut self, slot: usize) {
        let (mut halvings, mut longest) = (0, i32::MAX);
        for _ in 0..MAX_INCREMENTS {
            let (mover, body) = (self.scene.mover(slot), self.scene.attached(slot));
            let Some(body) = body.filter(|it| it.rotation != it.goal_rotation()) else { break };
            let ends @ [_, goal] = [body.rotation, body.goal_rotation()];
            if !mover.has(Flags::COLLIDE_WORLD) && self.blockers(slot).near == 0 {
                self.make_increment(slot, goal, Point::ZERO);
                break;
            }
            let skin = mover.settings.skin.into();
            let toward = |longest| Increment::toward::<S>(ends, mover.size.radius(), skin, longest);
            let mut next = toward(longest);
            // A prop that was jammed most likely still is, and so it tries only the shortest increment.
            while body.is_turn_refused && halvings < HALVINGS {
                (halvings, longest) = (halvings + 1, next.half());
                next = toward(longest);
            }
            match self.push_for_increment(slot, &next) {
                Some(push) => self.make_increment(slot, next.rotation, push),
                None if halvings < HALVINGS => (halvings, longest) = (halvings + 1, next.half()),
                None => break,
            }
        }
        if let Some(body) = self.scene.attached_mut(slot) {
            (body.is_turn_refused, body.itinerary) =
                (body.rotation != body.goal_rotation(), Itinerary::Still);
        }
    }

    /// The push that makes room for an increment, if there is one.
    fn push_for_increment(&mut self, slot: usize, increment: &Increment) -> Option<Point> {
        let Increment { rotation, sweep } = *increment;
        let (blockers, desired) = (self.blockers(slot), self.travel(slot).desired);
        let rules = self.scene.mover(slot).settings.rules();
        self.prepare_neighbours(slot, desired, &rules, 2 * sweep + rules.skin);
        let scene = &*self.scene;
        let mut collider = scene.body(scene.mover(slot), Point::ZERO);
        collider.set_rotation(rotation);
        let goal = &Goal { hull: Hull::new(&collider), share: S::Unit::ONE, sweep };
        let scratch =
            &mut Scratch { candidates: self.memory.candidates, region: self.region, trace: None };
        push_for(scene, scratch, slot, Some(&blockers), goal, desired)
    }

    fn make_increment(&mut self, slot: usize, rotation: UnitQuat, push: Point) {
        self.scene.set_rotation(slot, rotation);
        let Some(mover) = self.scene.movers.get_mut(slot).filter(|_| push != Point::ZERO) else {
            return;
        };
        mover.go_to(mover.state.centre + push);
        if let Some(trace) = &mut self.trace {
            trace(mover.handle(slot), mover.state.centre.metres());
        }
    }
}

/// The push that lets the prop in a slot reach a goal before a desired move, if there is one.
fn push_for<S: Scalar>(
    scene: &Scene<'_, S>,
    scratch: &mut Scratch<'_, S>,
    slot: usize,
    blockers: Option<&Blockers>,
    goal: &Goal<'_, S>,
    desired: Point,
) -> Option<Point> {
    let mover = scene.mover(slot);
    let collider = scene.body(mover, Point::ZERO);
    let shape = &scene.prop_shape(mover, &collider, Some(goal));
    let (rules, bounds) = (&mover.settings.rules(), mover.bounds());
    let input = MoveInput { shape, rules, state: &mover.state, desired, bounds };
    let obstacles = SceneObstacles { blockers, ..SceneObstacles::solid(scene, slot) };
    make_room(&obstacles, &input, shape.sweep(), scratch)
}

/// Gives a pose to whatever a handle names. A prop goes only as far toward it as is clear, and this says
/// whether that was all the way.
pub fn set_pose<S: Scalar>(
    scene: &mut Scene<'_, S>,
    candidates: &mut [Candidate<S>],
    handle: Handle,
    pose: &[Bone<S>],
) -> Result<bool, Error> {
    let slot = scene.instance_slot(handle)?;
    let instance = scene.instances.get(slot).ok_or(Error::StaleHandle)?;
    scene.check_pose(instance, pose)?;
    let (owner, now) = (instance.mover().unwrap_or(0), scene.collider(instance));
    let mut posed = now;
    posed.set_pose(pose);
    if !instance.is_disabled {
        scene.admit(instance, &posed, scene.mover(owner))?;
    }
    let (mut share, mut push, is_solid) =
        (S::Unit::ONE, Point::ZERO, instance.role != Role::HitModel);
    if instance.role == Role::Prop && scene.mover(owner).has(Flags::COLLIDE_WORLD) {
        let mut sweep = farthest_move(&now, &posed) + 2;
        let scratch = &mut Scratch { candidates, region: &mut Region::new(), trace: None };
        push = loop {
            let goal = &Goal { hull: Hull::new(&posed), share, sweep };
            if let Some(push) = push_for(scene, scratch, owner, None, goal, Point::ZERO) {
                break push;
            }
            (share, sweep) = (share.half(), sweep / 2 + 1);
            if share < S::Unit::from_raw(UNIT_ONE >> (2 * HALVINGS)) {
                return Ok(false);
            }
        };
    }
    if let Some(mover) = scene.movers.get_mut(owner) {
        mover.state.centre += push;
    }
    scene.blend_pose(slot, pose, share);
    if is_solid {
        scene.forget_history();
    }
    Ok(share == S::Unit::ONE)
}

/// The farthest that a sphere of a model is from its place in another pose.
fn farthest_move<S: Scalar>(now: &Collider<'_, S>, goal: &Collider<'_, S>) -> i32 {
    let (Collider::Model(now), Collider::Model(goal)) = (now, goal) else { return 0 };
    let distance =
        |sphere| goal.centre(sphere).seen_from::<S>(&now.centre(sphere)).length().to_raw();
    now.model.shapes.small().iter().map(distance).max().unwrap_or(0)
}
