//! Every feature at once, at random: spawns, removals, switches, platforms, poses and rewinds.

use std::collections::BTreeSet;

use jostle::{Flags, Motion};
use jostle_oracle::Soup;

use crate::judge::{Lump, depth, lumps, placed, soup, spheres};
use crate::support::*;

const STEPS: usize = 900;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Upright,
    Prop,
    Arm,
    Platform,
    Solid,
    Trigger,
}

#[derive(Clone)]
struct Thing {
    handle: Handle,
    kind: Kind,
    /// A mover's pieces in its own space, or a solid instance's in the world. A pose that was made
    /// only in part leaves them unknown.
    lumps: Vec<Lump>,
    is_on: bool,
}

/// All that the game knows, which is rewound along with the world.
#[derive(Clone)]
struct Game {
    dice: Dice,
    things: Vec<Thing>,
    touches: BTreeSet<(Handle, Handle)>,
    seen: BTreeSet<EventKind>,
}

/// A closed pen with a step, a pillar and a baked trigger.
fn pen() -> Scene {
    let mut scene = floor_with(&[
        [[-7.0, -1.0, -7.0], [7.0, 6.0, 7.0]],
        [[2.0, 0.0, 2.0], [7.0, 0.3, 7.0]],
        [[-3.0, 0.0, -3.0], [-2.5, 6.0, -2.5]],
    ]);
    scene.add("trigger", 0, &cuboid([[-7.0, 0.0, 0.0], [-2.0, 2.0, 1.0]])).role = Role::Trigger;
    scene
}

impl Game {
    fn body<S: Scalar>(&mut self) -> Body<'static, S> {
        match self.dice.below(4) {
            0 => Body::Box { half: vec3(DVec3::ONE.map(|_| self.dice.roll(0.02, 0.8))) },
            1 => Body::Model(model(&STOOL), Form::Hulls),
            2 => Body::Model(model(&STONE), Form::Hulls),
            _ => Body::Model(model(&STONE), Form::Spheres),
        }
    }

    fn place(&mut self) -> DVec3 {
        DVec3::new(self.dice.roll(-6.0, 6.0), self.dice.roll(0.3, 2.0), self.dice.roll(-6.0, 6.0))
    }

    fn fixtures(&self) -> impl Iterator<Item = &Lump> {
        self.things
            .iter()
            .filter(|thing| thing.kind == Kind::Solid && thing.is_on)
            .flat_map(|thing| &thing.lumps)
    }

    fn spawn<S: Scalar>(&mut self, world: &mut World<'_, S>, soup: &Soup) {
        use Kind::{Arm, Platform, Prop, Solid, Trigger, Upright};
        let kind = [Upright, Upright, Upright, Prop, Prop, Arm, Platform, Solid, Trigger]
            [self.dice.below(9)];
        let shape = [capsule(0.4, 1.8), sphere(0.1)][self.dice.below(2)];
        let body = match kind {
            Upright => Body::Upright(shape),
            Arm => Body::Model(model(&ARM), Form::Spheres),
            Platform | Trigger => Body::Box { half: vec3([1.5, 0.3, 1.0]) },
            Prop | Solid => self.body(),
        };
        let (position, turn) =
            (self.place(), if kind == Upright { DQuat::IDENTITY } else { self.dice.turn() });
        let (own, mut prop) = (lumps(&body), PropDef::new(body, vec3(position)));
        let there = placed(&own, position, turn);
        if matches!(kind, Upright | Prop | Arm) && depth(&there, soup, self.fixtures()) > 0.0 {
            return;
        }
        prop.rotation = quat(turn);
        prop.settings.flags.set(Flags::BLOCK_ACTORS, self.dice.below(4) > 0);
        prop.settings.motion =
            [Motion::Walk, Motion::Walk, Motion::Slide, Motion::Bounce, Motion::Stop]
                [self.dice.below(5)];
        let (mut mover, mut instance) =
            (MoverDef::at(prop.position), InstanceDef::solid(body, prop.position));
        (mover.shape, mover.settings) = (shape, prop.settings);
        (instance.rotation, instance.trigger) = (prop.rotation, kind == Trigger);
        let added = match kind {
            Upright => world.add_mover(&mover),
            Prop | Arm => world.add_prop(&prop),
            Platform => world.add_platform(&prop),
            Solid | Trigger => world.add_instance(&instance),
        };
        match added {
            Ok(handle) => self.things.push(Thing {
                handle,
                kind,
                lumps: if kind == Solid { there } else { own },
                is_on: true,
            }),
            Err(error) => assert!(matches!(error, Error::Full | Error::Blocked)),
        }
    }

    fn meddle<S: Scalar>(&mut self, world: &mut World<'_, S>) {
        let (index, place) = (self.dice.below(self.things.len()), self.place());
        let (dice, Some(thing)) = (&mut self.dice, self.things.get_mut(index)) else { return };
        let (handle, action) = (thing.handle, dice.below(20));
        match (thing.kind, action) {
            (_, 0) => world.remove(self.things.swap_remove(index).handle).unwrap(),
            (Kind::Solid | Kind::Trigger, _) => {
                thing.is_on ^= world.set_enabled(handle, !thing.is_on).is_ok();
            }
            (Kind::Upright, 1..4) => {
                world.set_hit_model(handle, Some((model(&ARM), Form::Triangles))).unwrap();
                assert_eq!(world.set_pose(handle, &bent(dice.roll(-2.0, 2.0))), Ok(true));
            }
            (Kind::Arm, 1..10) => {
                let pose = bent::<S>(dice.roll(-1.5, 1.5));
                let is_whole = world.set_pose(handle, &pose).unwrap();
                thing.lumps = if is_whole { spheres(model(&ARM), &pose) } else { Vec::new() };
            }
            (Kind::Platform, 1..3) => world.move_platform(handle, vec3(place)).unwrap(),
            (Kind::Prop | Kind::Arm | Kind::Platform, 10..15) => {
                let turn = DQuat::from_axis_angle(dice.direction(), dice.roll(0.0, 1.0));
                world.set_rotation(handle, quat(turn * world.turn(handle))).unwrap();
            }
            (Kind::Platform, _) => {
                world.set_velocity(handle, vec3(place - world.at(handle))).unwrap()
            }
            _ => world
                .set_velocity(handle, vec3(dice.direction() * dice.roll(1.0, 3.0).powi(4)))
                .unwrap(),
        }
    }

    /// Plays one step, and gives all that a replay must match.
    fn step<S: Scalar>(
        &mut self,
        world: &mut World<'_, S>,
        soup: &Soup,
    ) -> (u32, Vec<Event>, Vec<Handle>) {
        if self.things.len() < 30 {
            self.spawn(world, soup);
        }
        (0..3).for_each(|_| self.meddle(world));
        let events = world.tick();
        self.note(&events);
        (world.hash(), events, self.things.iter().map(|thing| thing.handle).collect())
    }

    fn note(&mut self, events: &[Event]) {
        self.seen.extend(events.iter().map(|event| event.kind));
        for (kind, mover, other) in touches(events) {
            let pair = (mover, other);
            assert!(if kind == EventKind::Touch {
                self.touches.insert(pair)
            } else {
                self.touches.remove(&pair)
            });
        }
    }

    fn judge<S: Scalar>(&self, world: &World<'_, S>, soup: &Soup, step: usize) {
        for thing in self
            .things
            .iter()
            .filter(|thing| matches!(thing.kind, Kind::Upright | Kind::Prop | Kind::Arm))
        {
            let at = world.at(thing.handle);
            let depth =
                depth(&placed(&thing.lumps, at, world.turn(thing.handle)), soup, self.fixtures());
            let state = world.mover(thing.handle);
            assert!(depth < 1e-4, "step {step}: {:?} is {depth} m inside: {state:?}", thing.kind);
            assert!(
                at.x.abs() < 7.0 && at.z.abs() < 7.0 && (0.0..6.0).contains(&at.y),
                "step {step}: {at}"
            );
        }
    }
}

fn play<S: Scalar>(seed: u64) {
    let scene = pen();
    let (blob, soup) = (level_blob(&scene), soup(&scene));
    // So few events that they often overflow.
    let mut memory = jostle::Memory::<S, 12, 64, 14, 64>::new();
    let world = &mut World::new(&mut memory);
    let level = attach(world, &blob);
    world.add_triggers(level).unwrap();
    let mut game = Game {
        dice: Dice(seed),
        things: Vec::new(),
        touches: BTreeSet::new(),
        seen: BTreeSet::new(),
    };
    let (mut history, mut dice) = (Vec::new(), Dice(!seed));
    for step in 0..STEPS {
        history.push((world.snapshot(), game.clone(), game.step(world, &soup)));
        game.judge(world, &soup, step);
        if step % 60 == 59 {
            let rewound = &history[step - dice.below(30)..];
            world
                .restore(&rewound[0].0, &[], &[&ARM, &STONE, &STOOL].map(|blob| model(blob)))
                .unwrap();
            game = rewound[0].1.clone();
            for (.., expected) in rewound {
                assert_eq!(&game.step(world, &soup), expected);
            }
        }
    }
    assert_eq!(game.seen.len(), 7, "{:?}", game.seen);
    for thing in std::mem::take(&mut game.things) {
        world.remove(thing.handle).unwrap();
    }
    (0..20).for_each(|_| game.note(&world.tick()));
    assert_eq!(game.touches, BTreeSet::new());
}

in_both! {
    fn a_mix_of_everything_stays_clear_pairs_its_touches_and_replays<S>() {
        let seeds = std::env::var("JOSTLE_SEEDS").map_or(2, |count| count.parse().unwrap());
        for seed in 0..seeds {
            println!("seed {seed}");
            play::<S>(seed);
        }
    }
}
