//! Steps that should cost little: those inside a trigger, and those of props at rest.

use anyhow::{Result, ensure};
use glam::DVec3;
use jostle::{Memory, Scalar, World};
use jostle_cli::crowd::STEPS_A_SECOND;

use super::{Cost, compare, least_means};
use crate::level::Level;
use crate::library::{Movers, add_trigger};
use crate::options::Options;
use crate::scenes;
use crate::script::{Script, WALKING};
use crate::setup::Block;
use crate::walk::drive;

/// The crowd inside a trigger that covers the floor, against the same trigger high above it.
pub fn in_trigger<S: Scalar>(floor: &Level, options: &Options) -> Result<Cost> {
    let script = Script::new(floor, WALKING, options.short_steps(), options)?;
    let rounds =
        compare(&[(0.0, script.setup.starts.len()), (100.0, 0)], options, |&(y, inside)| {
            let mut memory = Memory::<S>::new();
            let mut world = World::new(&mut memory);
            world.attach(jostle::Level::load(&floor.blob)?, 0)?;
            let block = Block { centre: [0.0, y, 0.0], half: [80.0, 10.0, 80.0], yaw: 0.0 };
            let trigger = add_trigger(&mut world, &block)?;
            let walk = drive(&mut Movers::new(&mut world, &script.setup)?, &script, None);
            ensure!(world.touching(trigger)?.count() == inside, "the trigger has the wrong movers");
            Ok(walk.times)
        })?;
    let title = "A step of 32 walkers inside a trigger, over outside it".into();
    Ok(Cost { key: "in_trigger", title, times: least_means(&rounds, |times| times), limit: 1.6 })
}

/// The boxes of `step_boxes` with no input, against the same in motion. Both have a second to land.
pub fn at_rest<S: Scalar>(floor: &Level, options: &Options) -> Result<Cost> {
    let moving = scenes::boxes(floor, options)?;
    let (mut resting, landing) = (moving.still(moving.steps), moving.still(STEPS_A_SECOND));
    resting.setup.props.iter_mut().for_each(|prop| prop.spin = DVec3::ZERO);
    let rounds = compare(&[resting, moving], options, |script| {
        let mut memory = Memory::<S, 64, 32>::new();
        let mut world = World::new(&mut memory);
        world.attach(jostle::Level::load(&floor.blob)?, 0)?;
        let mut crowd = Movers::new(&mut world, &script.setup)?;
        drive(&mut crowd, &landing, None);
        Ok(drive(&mut crowd, script, None).times)
    })?;
    let title = "A step of 32 crates at rest, over in motion".into();
    Ok(Cost { key: "at_rest", title, times: least_means(&rounds, |times| times), limit: 0.4 })
}
