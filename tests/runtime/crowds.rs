//! Crowds in real and made levels, with every piece of every path judged by the f64 oracle.

use std::sync::OnceLock;

use jostle::{Level, Memory, Scalar, World};
use jostle_bake::{ImportOptions, Role, Scene, import};
use jostle_cli::crowd::{Body, Crowd, Plan};
use jostle_oracle::{Listed, Soup, TOLERANCE, listed_levels};

use crate::stage::*;

in_both!(
    no_crowd_gets_into_or_through_the_demo_level,
    no_crowd_gets_into_or_through_a_corpus_level,
    no_crowd_gets_into_or_through_a_quake_map
);

/// The name, scene and start of each level in the folder that `JOSTLE_CORPUS` names.
pub fn corpus() -> &'static [(String, Scene, Point)] {
    static LEVELS: OnceLock<Vec<(String, Scene, Point)>> = OnceLock::new();
    let Some(folder) = jostle_oracle::corpus() else { return &[] };
    let read = |level: Listed| {
        let mut options = ImportOptions::default();
        options.scale = level.scale;
        let name = level.path.strip_prefix(&folder).unwrap().display().to_string();
        (name, import(&level.path, &options).unwrap(), level.start)
    };
    LEVELS.get_or_init(|| listed_levels(&folder).into_iter().map(read).collect())
}

/// The still, solid source triangles, but for those with no area, which the baker drops.
pub fn soup(scene: &Scene) -> Soup {
    let objects = scene
        .objects
        .iter()
        .filter(|it| matches!(it.role, Role::Solid | Role::Convex) && it.movable.is_none());
    let faces = objects.flat_map(|object| object.faces.clone());
    Soup::without_slivers(
        faces.map(|face| scene.corners(&scene.faces[face as usize])).collect(),
        1e-5,
    )
}

fn no_crowd_gets_into_or_through_the_demo_level<S: Scalar>() {
    judge_crowds::<S>("demo", &jostle_cli::demo::scene(), None);
}

fn no_crowd_gets_into_or_through_a_corpus_level<S: Scalar>() {
    for (name, scene, start) in corpus() {
        judge_crowds::<S>(name, scene, Some(*start));
    }
}

/// `JOSTLE_MAPS` names a folder of maps.
fn no_crowd_gets_into_or_through_a_quake_map<S: Scalar>() {
    let Some(folder) = std::env::var_os("JOSTLE_MAPS") else {
        return println!("skipped, since JOSTLE_MAPS is not set");
    };
    let mut options = ImportOptions::default();
    options.scale = 0.03125;
    let maps: Vec<_> =
        std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(!maps.is_empty());
    for map in maps {
        let (scene, plan) =
            (import(&map, &options).unwrap(), Plan { steer: true, ..Plan::default() });
        let share = judge::<S>(level(&scene), &soup(&scene), &plan, 600);
        assert!(share.as_ref().is_ok_and(|&share| share > 0.45), "{map:?}: {share:?}");
    }
}

/// `JOSTLE_STEPS` sets the length of each run, for a longer trial than a test should take.
fn judge_crowds<S: Scalar>(name: &str, scene: &Scene, near: Option<Point>) {
    let (level, soup) = (level(scene), soup(scene));
    for body in [Body::Capsule, Body::Cylinder, Body::Sphere] {
        for (speed, steps) in [(5.0, 360), (60.0, 120)] {
            let steps = std::env::var("JOSTLE_STEPS").map_or(steps, |steps| steps.parse().unwrap());
            let plan = Plan { body, speed, near, ..Plan::default() };
            let share = judge::<S>(level, &soup, &plan, steps)
                .unwrap_or_else(|fault| panic!("{name}, {plan:?}: {fault}"));
            assert!(
                share > if speed < 10.0 { 0.45 } else { 0.08 },
                "{name}, {plan:?} went {share} of its way"
            );
        }
    }
}

/// The share of its way that a crowd went, or its first fault.
fn judge<S: Scalar>(level: Level<'_>, soup: &Soup, plan: &Plan, steps: u32) -> Result<f64, String> {
    let mut memory = Memory::<S>::new();
    let mut world = World::new(&mut memory);
    world.attach(level, 0).unwrap();
    let (mut crowd, mut metres) = (Crowd::new(&mut world, &level, plan).unwrap(), 0.0);
    for step in 1..=steps {
        crowd.steer(&mut world).unwrap();
        let place = |world: &World<'_, S>, mover| plain(world.mover(mover).unwrap().position);
        let mut paths: Vec<Vec<Point>> =
            crowd.movers.iter().map(|&mover| vec![place(&world, mover)]).collect();
        world
            .step_traced(dt(), &mut |mover, at| {
                paths[mover.mover_bit().ilog2() as usize].push(plain(at))
            })
            .unwrap();
        for (path, &mover) in paths.iter().zip(&crowd.movers) {
            assert_eq!(path.last(), Some(&place(&world, mover)));
            check_path(soup, plan.body, path).map_err(|fault| format!("step {step}: {fault}"))?;
            metres += path
                .windows(2)
                .map(|ends| (ends[1][0] - ends[0][0]).hypot(ends[1][2] - ends[0][2]))
                .sum::<f64>();
        }
    }
    Ok(metres / (32.0 * plan.speed * f64::from(steps) / 60.0))
}

fn check_path(soup: &Soup, body: Body, path: &[Point]) -> Result<(), String> {
    let (radius, height) = (0.4, 1.8);
    let body = match body {
        Body::Capsule => jostle_oracle::Body::Capsule { radius, height },
        Body::Cylinder => jostle_oracle::Body::Cylinder { radius, height },
        Body::Sphere => jostle_oracle::Body::Sphere { radius },
    };
    let depth = soup.depth(&body, path[path.len() - 1]);
    if depth > TOLERANCE {
        return Err(format!("{path:?} ends {depth} inside"));
    }
    let crossing = path.windows(2).find_map(|ends| soup.crosses(&body, ends[0], ends[1]));
    crossing.map_or(Ok(()), |triangle| Err(format!("{path:?} crosses triangle {triangle}")))
}

#[test]
fn the_check_catches_a_planted_penetration_and_a_planted_tunnelling() {
    let soup = soup(&scene(&[floor(), strip(&[[5.0, 0.0], [5.0, 4.0]], [-5.0, 5.0])]));
    for body in [Body::Capsule, Body::Cylinder, Body::Sphere] {
        let to = |x| check_path(&soup, body, &[[4.0, 0.01, 0.0], [x, 0.01, 0.0]]);
        assert_eq!(to(4.6), Ok(()));
        assert!(to(4.602).unwrap_err().contains("inside"));
        assert!(to(6.0).unwrap_err().contains("crosses"));
    }
}
