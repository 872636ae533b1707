//! The faults that the soak has found. Each is cut down to a few movers and steps in `findings.toml`, since
//! a round goes another way after any change to the runtime. The rules judge them as they do any round.

use std::collections::BTreeMap;

use jostle::{Fixed, Flags, Motion, Settings};
use serde::Deserialize;

use super::actor::Actor;
use super::levels::{Arena, Corpus};
use super::round::{Faults, replay};
use crate::support::*;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Finding {
    /// A level of the corpus, or else some triangles.
    level: Option<String>,
    #[serde(default)]
    triangles: Vec<[[f64; 3]; 3]>,
    /// Whether those are built into a level at run time, and not baked.
    #[serde(default)]
    built: bool,
    /// The length of each step, and how often they are all taken.
    dts: Vec<f64>,
    rounds: Option<usize>,
    movers: Vec<Start>,
}

/// A mover as it begins.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Start {
    body: Kind,
    turn: Option<[f64; 4]>,
    #[serde(default)]
    settings: Changes,
    pub position: [f64; 3],
    pub velocity: [f64; 3],
    #[serde(default)]
    pub carried: [f64; 3],
    /// The velocity that it asks for in every step.
    wish: Option<[f64; 3]>,
    /// How far it is turned in every step.
    spin: Option<[f64; 4]>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Sphere(f64),
    Capsule(f64, f64),
    Cylinder(f64, f64),
    Box([f64; 3]),
    StoolHulls,
    StoolSpheres,
    StoneHulls,
    StoneSpheres,
}

/// The settings that are not the default.
#[derive(Default, Deserialize)]
struct Changes {
    motion: Option<String>,
    flags: Option<Vec<String>>,
    #[serde(flatten)]
    numbers: BTreeMap<String, f64>,
}

impl Start {
    pub fn actor<S: Scalar>(&self) -> Actor<S> {
        let body = match self.body {
            Kind::Sphere(radius) => Body::Upright(sphere(radius)),
            Kind::Capsule(radius, height) => Body::Upright(capsule(radius, height)),
            Kind::Cylinder(radius, height) => Body::Upright(cylinder(radius, height)),
            Kind::Box(half) => Body::Box { half: vec3(half) },
            Kind::StoolHulls => Body::Model(model(&STOOL), Form::Hulls),
            Kind::StoolSpheres => Body::Model(model(&STOOL), Form::Spheres),
            Kind::StoneHulls => Body::Model(model(&STONE), Form::Hulls),
            Kind::StoneSpheres => Body::Model(model(&STONE), Form::Spheres),
        };
        let turn = self.turn.map_or(DQuat::IDENTITY, DQuat::from_array).normalize();
        let mut actor = Actor::steady(body, turn, self.settings.applied());
        actor.wish = self.wish.map(DVec3::from);
        actor.spin = self.spin.map(|spin| DQuat::from_array(spin).normalize());
        actor
    }
}

impl Changes {
    fn applied<S: Scalar>(&self) -> Settings<S> {
        let mut settings = Settings::default();
        if let Some(name) = &self.motion {
            let motions = [Motion::Slide, Motion::Stop, Motion::Bounce];
            settings.motion = motions.into_iter().find(|it| format!("{it:?}") == *name).unwrap();
        }
        if let Some(names) = &self.flags {
            settings.flags = names.iter().map(|name| Flags::from_name(name).unwrap()).collect();
        }
        for (name, &value) in &self.numbers {
            let setting = match name.as_str() {
                "gravity" => &mut settings.gravity,
                "mass" => &mut settings.mass,
                "skin" => &mut settings.skin,
                "step_height" => &mut settings.step_height,
                "slope_limit" => &mut settings.slope_limit,
                "snap" => &mut settings.snap,
                "bounce" => &mut settings.bounce,
                "friction" => &mut settings.friction,
                _ => panic!("there is no setting {name}"),
            };
            *setting = S::from_f64(value);
        }
        settings
    }
}

impl Finding {
    /// Its faults in each number type, unless it needs a corpus and there is none.
    fn play(&self, corpus: &Corpus) -> Option<[Faults; 2]> {
        let own;
        let arena = if let Some(name) = &self.level {
            corpus.named(name)?
        } else {
            let mut scene = Scene::default();
            scene.add("finding", 0, &self.triangles);
            let baked = Arena::new("a finding".into(), "generated", &scene, DVec3::ZERO);
            own = if self.built { baked.built(&scene) } else { baked };
            &own
        };
        let dts = self.dts.repeat(self.rounds.unwrap_or(1));
        Some([replay::<f32>, replay::<Fixed>].map(|replay| replay(arena, &self.movers, &dts)))
    }
}

#[test]
fn no_finding_has_come_back() {
    let findings: BTreeMap<String, Finding> =
        toml::from_str(include_str!("findings.toml")).unwrap();
    let corpus = Corpus::find();
    for (name, finding) in &findings {
        let faults: Vec<_> = finding.play(&corpus).into_iter().flatten().flatten().collect();
        assert!(faults.is_empty(), "{name}: {faults:#?}");
    }
}
