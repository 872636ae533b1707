//! What shoves everyone in a round with props: a platform, or a solid instance that moves.

use super::verdict::Figure;
use crate::judge::{Lump, lumps};
use crate::support::*;

pub struct Platform {
    pub handle: Handle,
    lumps: Vec<Lump>,
    velocity: DVec3,
}

impl Platform {
    /// Adds a box, if there is room for it.
    pub fn add<S: Scalar>(world: &mut World<'_, S>, dice: &mut Dice, at: DVec3) -> Option<Self> {
        let body = Body::Box { half: vec3(DVec3::ZERO.map(|_| dice.scale(0.1, 3.0))) };
        let added = if dice.one_in(2) {
            world.add_platform(&PropDef::new(body, vec3(at)))
        } else {
            world.add_instance(&InstanceDef::solid(body, vec3(at)))
        };
        Some(Self { handle: added.ok()?, lumps: lumps(&body), velocity: DVec3::ZERO })
    }

    pub fn at<S: Scalar>(&self, world: &World<'_, S>) -> DVec3 {
        plain(world.position(self.handle).unwrap())
    }

    pub fn figure<S: Scalar>(&self, world: &World<'_, S>) -> Figure {
        Figure::turned(&self.lumps, world.turn(self.handle))
    }

    /// Gives it its orders for a step. Now and then it stops, or makes for `goal`.
    pub fn drive<S: Scalar>(
        &mut self,
        world: &mut World<'_, S>,
        dice: &mut Dice,
        goal: DVec3,
        dt: f64,
    ) {
        let mut turn = None;
        if dice.one_in(20) {
            let pace = if dice.one_in(4) { 0.0 } else { dice.scale(0.1, 3.0) };
            self.velocity = ((goal - self.at(world)) * pace).clamp_length_max(100.0);
            turn = dice.one_in(4).then(|| quat(dice.turn()));
        }
        if self.handle.mover_bit() != 0 {
            world.set_velocity(self.handle, vec3(self.velocity)).unwrap();
            turn.into_iter().for_each(|turn| world.set_rotation(self.handle, turn).unwrap());
        } else if self.velocity != DVec3::ZERO || turn.is_some() {
            let place =
                (self.at(world) + self.velocity * dt).map(|it| it.clamp(-15_990.0, 15_990.0));
            world.move_instance(self.handle, vec3(place), turn).unwrap();
        }
    }
}
