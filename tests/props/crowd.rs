//! A crowd of turning props among static instances, judged by the oracle.

use jostle::model::{Counters, Stages};
use jostle_bake::{ImportOptions, import};
use jostle_oracle::Soup;

use crate::judge::{Lump, depth, lumps, placed, soup};
use crate::support::*;

const SPEED: f64 = 3.0;
/// In radians a second.
const SPIN: f64 = 2.0;

struct Site {
    soup: Soup,
    bounds: [DVec3; 2],
    level: Blob,
    models: Vec<Blob>,
    /// Where all the props head for, in place of wandering.
    rally: Option<DVec3>,
}

impl Site {
    fn new(scene: &Scene, models: Vec<Blob>) -> Self {
        let bounds = scene.bounds().unwrap().map(DVec3::from);
        Self { soup: soup(scene), bounds, level: level_blob(scene), models, rally: None }
    }

    fn demo() -> Self {
        Self::new(&jostle_cli::demo::scene(), vec![STOOL.clone(), STONE.clone()])
    }

    fn dungeon() -> Option<Self> {
        let corpus = jostle_oracle::corpus()?;
        let read = |file| import(corpus.join(file), &ImportOptions::default()).unwrap();
        let models = ["props/barrel.glb", "props/crate.glb"].map(|file| model_blob(&read(file)));
        Some(Self::new(&read("levels/dungeon.obj"), models.to_vec()))
    }

    fn body<S: Scalar>(&self, index: usize) -> Body<'_, S> {
        match index % 8 {
            0 => Body::Box { half: vec3([0.4, 0.2, 0.3]) },
            1 => Body::Model(model(&self.models[1]), Form::Spheres),
            _ => Body::Model(model(&self.models[index % 2]), Form::Hulls),
        }
    }

    /// A place on a floor, with 2 m of headroom.
    fn ground(&self, dice: &mut Dice) -> DVec3 {
        loop {
            let [min, max] = self.bounds;
            let from = min + (max - min) * DVec3::ZERO.map(|_| dice.roll(0.02, 0.98));
            let Some(hit) = self.soup.ray(from.to_array(), [0.0, -1.0, 0.0], 4.0) else { continue };
            if hit.distance > 2.0 {
                return from - DVec3::Y * hit.distance;
            }
        }
    }
}

#[derive(Debug)]
struct Outcome {
    /// The shares of the distance and of the angle that were asked for.
    travelled: f64,
    turned: f64,
    hash: u32,
    counters: Counters,
}

/// Runs 32 props among 200 instances, and judges every prop at every `judged`th step.
fn tumble<S: Scalar>(site: &Site, steps: u32, judged: u32, stages: Stages) -> Outcome {
    world!(world);
    attach(world, &site.level);
    world.set_stages(stages);
    let (dice, mut fixtures) = (&mut Dice(11), Vec::<Lump>::new());
    for index in 0..200 {
        let (body, position, turn) = (site.body::<S>(index), site.ground(dice), dice.turn());
        let mut def = InstanceDef::solid(body, vec3(position));
        def.rotation = quat(turn);
        world.add_instance(&def).unwrap();
        fixtures.extend(placed(&lumps(&body), position, turn));
    }
    let mut props = Vec::new();
    while props.len() < 32 {
        let (body, position) = (site.body::<S>(props.len()), site.ground(dice) + DVec3::Y * 0.8);
        let own = lumps(&body);
        if depth(&placed(&own, position, DQuat::IDENTITY), &site.soup, &fixtures) == 0.0 {
            let prop = world.add_prop(&PropDef::new(body, vec3(position))).unwrap();
            props.push((prop, own, DVec3::ZERO, dice.direction()));
        }
    }
    let (mut travelled, mut turned) = (0.0, 0.0);
    for step in 0..steps {
        let mut before = Vec::new();
        for (prop, _, heading, axis) in &mut props {
            if step % 60 == 0 {
                let way = site.rally.map_or(dice.direction(), |rally| rally - world.at(*prop));
                *heading = way.with_y(0.0).normalize() * SPEED;
            }
            world.walk(*prop, S::from_f64(heading.x), S::from_f64(heading.z)).unwrap();
            let turn = world.turn(*prop);
            world
                .set_rotation(*prop, quat(DQuat::from_axis_angle(*axis, SPIN * DT) * turn))
                .unwrap();
            before.push((world.at(*prop), turn));
        }
        world.tick();
        for ((prop, own, ..), (from, turn)) in props.iter().zip(before) {
            let (at, now) = (world.at(*prop), world.turn(*prop));
            travelled += (at - from).with_y(0.0).length() / (SPEED * DT);
            turned += 2.0 * (now * turn.inverse()).xyz().length().asin() / (SPIN * DT);
            if (step + 1) % judged == 0 {
                let depth = depth(&placed(own, at, now), &site.soup, &fixtures);
                assert!(depth == 0.0, "step {step}: {prop:?} is {depth} m inside, at {at}");
            }
            // One that has left a level with no walls starts again.
            if at.y < site.bounds[0].y - 2.0 {
                let mut places =
                    std::iter::repeat_with(|| site.ground(dice) + DVec3::Y * dice.roll(1.0, 3.0));
                let place = places
                    .find(|&place| depth(&placed(own, place, now), &site.soup, &fixtures) == 0.0);
                world.teleport(*prop, vec3(place.unwrap())).unwrap();
                world.set_velocity(*prop, vec3([0.0; 3])).unwrap();
            }
        }
    }
    let count = f64::from(32 * steps);
    Outcome {
        travelled: travelled / count,
        turned: turned / count,
        hash: world.hash(),
        counters: world.counters(),
    }
}

/// `JOSTLE_STEPS` sets the length of the run, and has every step judged and not every tenth.
fn tumbles_and_stays_clear<S: Scalar>(site: &Site, steps: u32) {
    let asked = std::env::var("JOSTLE_STEPS").map(|steps| (steps.parse().unwrap(), 1));
    let (steps, judged) = asked.unwrap_or((steps, 10));
    let outcome = tumble::<S>(site, steps, judged, Stages::default());
    println!("{outcome:?}");
    assert!(outcome.travelled >= 0.5 && outcome.turned >= 0.5);
}

/// A place over the floor, within a millimetre of where two rooms meet.
fn between_rooms<S: Scalar>(site: &Site) -> DVec3 {
    world!(world);
    let level = world.attach(Level::load(&site.level).unwrap(), 0).unwrap();
    let room = |at: DVec3| world.room(level, vec3::<S>(at)).unwrap();
    let mut line = (-15_000..15_000).map(|x| DVec3::new(0.001 * f64::from(x), 0.5, 3.0));
    line.find(|&at| room(at) != room(at + DVec3::X * 0.001)).unwrap()
}

in_both! {
    fn props_tumble_through_the_demo_level_and_stay_clear<S>() {
        tumbles_and_stays_clear::<S>(&Site::demo(), 600);
    }

    fn props_tumble_through_the_dungeon_and_stay_clear<S>() {
        if let Some(site) = Site::dungeon() {
            tumbles_and_stays_clear::<S>(&site, 3600);
        }
    }

    fn each_stage_saves_work_and_changes_no_result<S>() {
        let mut site = Site::demo();
        site.rally = Some(between_rooms::<S>(&site));
        let counts = |outcome: &Outcome| {
            let Counters { rooms, ellipsoids, tree, layers, .. } = outcome.counters;
            [rooms, ellipsoids, tree, layers]
        };
        let whole = tumble::<S>(&site, 300, 300, Stages::default());
        for stage in 0..4 {
            let mut stages = Stages::default();
            *[&mut stages.rooms, &mut stages.ellipsoids, &mut stages.tree, &mut stages.layers][stage] = false;
            let without = tumble::<S>(&site, 300, 300, stages);
            assert_eq!(without.hash, whole.hash);
            // Rooms settle so few pairs that they have a test of their own.
            assert!(stage == 0 || counts(&whole)[stage] > 0, "{whole:?}");
            assert_eq!(counts(&without)[stage], 0);
        }
    }

    fn rooms_settle_a_pair_that_parts_across_the_plane_between_two<S>() {
        let site = Site::demo();
        let middle = between_rooms::<S>(&site) + DVec3::Y;
        world!(world);
        world.attach(Level::load(&site.level).unwrap(), 0).unwrap();
        // At one of these distances their boxes overlap by 1 cm, just short of the plane.
        for half in (20..200).map(|index| 0.005 * f64::from(index)) {
            let pair = [(-half - 0.02, 0.0), (half - 0.03, 3.0)].map(|(x, speed)| {
                let body = Body::Model(model(&STOOL), Form::Hulls);
                let mut def = PropDef::new(body, vec3(middle + DVec3::X * x));
                def.velocity = vec3([speed, 0.0, 0.0]);
                def
            });
            let handles = [pair[1], pair[0]].map(|def| world.add_prop(&def).unwrap());
            world.step(S::from_f64(1.0 / 60.0)).unwrap();
            handles.into_iter().for_each(|handle| world.remove(handle).unwrap());
        }
        assert!(world.counters().rooms > 0);
    }
}
