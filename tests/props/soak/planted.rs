//! Faults that are planted behind the oracle's back, to show that each rule's check can fail.

use jostle::{Flags, MoverState};

use super::Tally;
use super::fixtures::Fixtures;
use super::levels::Arena;
use super::round::{Crowd, Plan, play};
use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Plant {
    NoInstances,
    NeverCrushed,
    NoBlocking,
    GroundInTheAir,
    NoSnap,
    Dithering,
    Dragging,
    TiltedWalls,
    TwoSidedSheets,
    NoSheets,
}

impl Plant {
    /// Changes the world, once the oracle has read what the movers are asked to do.
    pub fn change_world<S: Scalar>(
        self,
        world: &mut World<'_, S>,
        fixtures: &Fixtures<'_>,
        step: usize,
    ) {
        if self == Self::NoInstances {
            fixtures.instances.iter().for_each(|it| world.set_enabled(it.handle, false).unwrap());
        }
        for mover in world.movers().collect::<Vec<_>>() {
            let mut settings = world.settings(mover).unwrap();
            let velocity = plain(world.mover(mover).unwrap().velocity);
            match self {
                Self::NoBlocking => settings.flags.remove(Flags::BLOCK_ACTORS),
                Self::NoSnap => settings.flags.insert(Flags::NO_SNAP),
                Self::Dithering if step % 2 == 1 => {
                    world.walk(mover, S::from_f64(-velocity.x), S::from_f64(-velocity.z)).unwrap();
                }
                Self::Dragging => world.set_velocity(mover, vec3(velocity * 0.8)).unwrap(),
                _ => {}
            }
            world.set_settings(mover, &settings).unwrap();
        }
    }

    /// Changes what the oracle is told of a mover's step.
    pub fn change_report<S: Scalar>(self, before: &MoverState<S>, after: &mut MoverState<S>) {
        match (self, &mut after.wall) {
            (Self::NeverCrushed, _) => after.crushed = false,
            (Self::GroundInTheAir, _) => after.ground = after.ground.or(before.ground),
            (Self::TiltedWalls, Some(wall)) => {
                wall.normal = vec3(DQuat::from_rotation_y(0.5) * plain(wall.normal));
            }
            _ => {}
        }
    }
}

#[test]
fn the_check_of_each_rule_finds_a_planted_fault() {
    let steps = [1.0, 2.0, 3.0].map(|i| [[i - 1.0, 0.0, -4.0], [4.0, 0.2 * i, 4.0]]);
    let pen = floor_with(&[[[-4.0, -1.0, -4.0], [4.0, 6.0, 4.0]], steps[0], steps[1], steps[2]]);
    let arena = Arena::new(String::new(), "generated", &pen, DVec3::ZERO);
    let plants = [
        (1, Plant::NoInstances),
        (1, Plant::NeverCrushed),
        (2, Plant::NoBlocking),
        (3, Plant::GroundInTheAir),
        (3, Plant::NoSnap),
        (4, Plant::Dithering),
        (5, Plant::Dragging),
        (6, Plant::TiltedWalls),
        (7, Plant::TwoSidedSheets),
        (7, Plant::NoSheets),
    ];
    for (rule, plant) in plants {
        let is_broken = |seed, planted| {
            let has_props = plant == Plant::NeverCrushed;
            let plan = Plan { crowd: Crowd::Wild, has_props, is_furnished: true, plant: planted };
            play::<f32>("f32", &arena, plan, Dice(seed), &mut Tally::default()).contains_key(&rule)
        };
        let seed = (0..12).find(|&seed| is_broken(seed, Some(plant)));
        assert!(seed.is_some_and(|seed| !is_broken(seed, None)), "{plant:?} in {seed:?}");
    }
}

#[test]
fn a_round_fails_if_the_runtime_lacks_a_wall_that_the_oracle_has() {
    let walled = floor_with(&[[[1.0, 0.0, -50.0], [1.01, 9.0, 50.0]]]);
    let mut arena = Arena::new(String::new(), "generated", &walled, DVec3::ZERO);
    let plan = Plan { crowd: Crowd::Wild, has_props: false, is_furnished: false, plant: None };
    let play = |arena: &Arena| play::<f32>("f32", arena, plan, Dice(1), &mut Tally::default());
    assert_eq!(play(&arena).get(&1), None);
    arena.blob = floor();
    assert!(play(&arena)[&1].contains("meets triangle"));
}
