//! What a mover is met by, and the simple shapes around that.

use super::instance::{Instance, Role};
use super::mover::Mover;
use super::settings::Flags;
use super::storage::Scene;
use crate::math::{Aabb, Point, Scalar, bits};
use crate::shape::UprightSize;

impl<'a, S: Scalar> Scene<'a, S> {
    /// The box or model that is the body of a prop or a platform.
    pub fn body_instance(&self, mover: &Mover) -> Option<&Instance<'a>> {
        self.instance_for(mover, &Mover::EMPTY)
    }

    /// The box or model by which another mover meets a mover, unless that is by its own shape.
    pub fn instance_for(&self, mover: &Mover, other: &Mover) -> Option<&Instance<'a>> {
        let instance = self.instances.get(mover.instance_slot()?)?;
        (instance.is_body() || other.meets_hit_models()).then_some(instance)
    }

    pub fn is_met_by_hit_model(&self, mover: &Mover, other: &Mover) -> bool {
        self.instance_for(mover, other).is_some_and(|instance| instance.role == Role::HitModel)
    }

    /// Whether a mover is an upright along Y to another, so that the closed forms serve.
    pub fn is_upright(&self, mover: &Mover, other: &Mover) -> bool {
        !mover.is_tilted() && self.instance_for(mover, other).is_none()
    }

    /// The offset to a mover's centre from the place that the game knows it by.
    pub fn lift(&self, mover: &Mover) -> Point {
        match self.body_instance(mover) {
            Some(_) => Point::ZERO,
            None => mover.in_world::<S>(Point::upward(mover.size.lift())),
        }
    }

    /// That place, for the mover in a slot.
    pub fn position(&self, slot: usize) -> Point {
        let mover = self.mover(slot);
        mover.state.centre - self.lift(mover)
    }

    /// The AABB of a mover's body, about its centre.
    pub fn local_aabb(&self, mover: &Mover) -> Aabb {
        self.aabb_for(mover, &Mover::EMPTY)
    }

    /// The same as another mover meets it.
    #[inline]
    pub fn aabb_for(&self, mover: &Mover, other: &Mover) -> Aabb {
        match self.instance_for(mover, other) {
            Some(instance) => instance.aabb.translated(Point::ZERO - self.lift(mover)),
            None => Aabb::around(Point::ZERO, mover.outline().extent()),
        }
    }

    /// The AABB of the body of the mover in a slot, where that is.
    pub fn body_aabb(&self, slot: usize) -> Aabb {
        let mover = self.mover(slot);
        self.local_aabb(mover).translated(mover.state.centre)
    }

    /// An upright that holds the origin wherever two movers overlap, about the offset between their centres.
    #[inline]
    pub fn outline_of_pair(&self, first: &Mover, second: &Mover) -> UprightSize {
        self.outline_for(first, second) + self.outline_for(second, first)
    }

    #[inline]
    fn outline_for(&self, mover: &Mover, other: &Mover) -> UprightSize {
        if !self.is_met_by_hit_model(mover, other) {
            return mover.outline();
        }
        // No corner of a cube is seven quarters as far out as its faces.
        let Aabb { min, max } = self.aabb_for(mover, other);
        UprightSize::sphere(min.max_abs().max(max.max_abs()) / 4 * 7)
    }

    /// How far to each side of its centre a mover can meet others. A hit model may reach past the shape that
    /// carries it, so a projectile that meets those looks as much farther.
    pub fn reach(&self, mover: &Mover) -> i32 {
        let others = if mover.meets_hit_models() { self.sets.actors() } else { 0 };
        let overhang =
            |other: &Mover| self.outline_for(other, mover).radius() - other.outline().radius();
        let most = bits(others).fold(0, |most, slot| most.max(overhang(self.mover(slot))));
        mover.outline().radius() + most
    }
}

impl Mover {
    /// Whether it is a projectile that is set to meet hit models.
    pub fn meets_hit_models(&self) -> bool {
        self.has(Flags::MEET_HIT_MODELS) && self.settings.motion.is_projectile()
    }
}
