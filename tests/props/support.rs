//! Levels and models made by code, and short ways to fill a world and to read it.

use std::sync::LazyLock;

pub use glam::{DQuat, DVec3};
use jostle::model::Bone;
pub use jostle::model::Form;
pub use jostle::{
    Body, Error, Event, EventKind, Filter, Handle, InstanceDef, Level, Model, MoverDef, PropDef,
    Quat, Ray, Scalar, Shape, Vec3, World,
};
pub use jostle_bake::{Blob, Role, Scene};
use jostle_bake::{LevelOptions, ModelOptions, bake_level, bake_model};

use crate::meshes::arm;
pub use crate::meshes::{Corners, cuboid};

pub const DT: f64 = 1.0 / 60.0;

/// A floor at zero that is 100 m square, and some boxes.
pub fn floor_with(boxes: &[Corners]) -> Scene {
    let [a, b, c, d] =
        [[-50.0, 0.0, -50.0], [-50.0, 0.0, 50.0], [50.0, 0.0, 50.0], [50.0, 0.0, -50.0]];
    let mut scene = Scene::default();
    scene.add("floor", 0, &[[a, b, c], [a, c, d]]);
    for &corners in boxes {
        scene.add("box", 1, &cuboid(corners));
    }
    scene
}

pub fn level_blob(scene: &Scene) -> Blob {
    bake_level(scene, &LevelOptions::default()).unwrap()
}

pub fn floor() -> Blob {
    level_blob(&floor_with(&[]))
}

/// A model with a part for each box, whose material is its index.
pub fn boxes_model(boxes: &[Corners]) -> Blob {
    let mut scene = Scene::default();
    for (index, &corners) in boxes.iter().enumerate() {
        scene.add("box", index as u16, &cuboid(corners)).role = Role::Convex;
    }
    model_blob(&scene)
}

pub fn model_blob(scene: &Scene) -> Blob {
    let mut options = ModelOptions::default();
    options.fit.small_spheres = 12;
    bake_model(scene, &options).unwrap()
}

/// A top on four thin legs, about its middle.
pub static STOOL: LazyLock<Blob> = LazyLock::new(|| {
    let leg = |x: f64, z: f64| [[x - 0.02, -0.3, z - 0.02], [x + 0.02, 0.24, z + 0.02]];
    let top = [[-0.3, 0.24, -0.3], [0.3, 0.3, 0.3]];
    boxes_model(&[top, leg(-0.25, -0.25), leg(0.25, -0.25), leg(-0.25, 0.25), leg(0.25, 0.25)])
});

/// One convex part: 24 points on an ellipsoid.
pub static STONE: LazyLock<Blob> = LazyLock::new(|| {
    let mut dice = Dice(5);
    let corner = |()| (dice.direction() * DVec3::new(0.5, 0.35, 0.3)).to_array();
    let mut scene = Scene::default();
    scene.add("stone", 0, [(); 24].map(corner).as_chunks().0).role = Role::Convex;
    model_blob(&scene)
});

/// Two boxes along X from 0 to 2, 0.2 thick. Each follows one bone, and the second starts at 1.
pub static ARM: LazyLock<Blob> = LazyLock::new(|| model_blob(&ARM_SCENE));

pub static ARM_SCENE: LazyLock<Scene> = LazyLock::new(|| arm(1.6, |part, _| part as f64));

/// The pose of [`ARM`] with its elbow bent upward by an angle.
pub fn bent<S: Scalar>(angle: f64) -> [Bone<S>; 2] {
    [(0.0, 0.0), (angle, 1.0)].map(|(angle, x): (f64, f64)| {
        let (sin, cos) = angle.sin_cos();
        let rows = [[cos, -sin, 0.0, x], [sin, cos, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]];
        Bone { rows: rows.map(|row| row.map(S::from_f64)) }
    })
}

#[derive(Clone)]
pub struct Dice(pub u64);

impl Dice {
    /// From `low` to `high`.
    pub fn roll(&mut self, low: f64, high: f64) -> f64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        low + (high - low) * (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.roll(0.0, count as f64) as usize
    }

    pub fn direction(&mut self) -> DVec3 {
        DVec3::ZERO.map(|_| self.roll(-1.0, 1.0)).normalize()
    }

    pub fn turn(&mut self) -> DQuat {
        DQuat::from_axis_angle(self.direction(), self.roll(0.0, 3.1))
    }
}

pub fn model(blob: &Blob) -> Model<'_> {
    Model::load_trusted(blob).unwrap()
}

pub fn attach<'a, S: Scalar>(world: &mut World<'a, S>, blob: &'a Blob) -> Handle {
    world.attach(Level::load(blob).unwrap(), 0).unwrap()
}

pub fn vec3<S: Scalar>(v: impl Into<DVec3>) -> Vec3<S> {
    v.into().to_array().map(S::from_f64).into()
}

pub fn plain<S: Scalar>(v: Vec3<S>) -> DVec3 {
    v.to_array().map(S::to_f64).into()
}

pub fn quat<S: Scalar>(turn: DQuat) -> Quat<S> {
    let [x, y, z, w] = turn.to_array().map(S::from_f64);
    Quat { x, y, z, w }
}

pub fn ray<S: Scalar>(from: [f64; 3], direction: [f64; 3], length: f64) -> Ray<S> {
    Ray { from: vec3(from), direction: vec3(direction), length: S::from_f64(length) }
}

/// A box as a body, and the place of its origin.
pub fn block<S: Scalar>(corners: Corners) -> (Body<'static, S>, Vec3<S>) {
    let [min, max] = corners.map(DVec3::from);
    (Body::Box { half: vec3((max - min) / 2.0) }, vec3(min.midpoint(max)))
}

pub fn sphere<S: Scalar>(radius: f64) -> Shape<S> {
    Shape::Sphere { radius: S::from_f64(radius) }
}

pub fn capsule<S: Scalar>(radius: f64, height: f64) -> Shape<S> {
    Shape::Capsule { radius: S::from_f64(radius), height: S::from_f64(height) }
}

pub fn cylinder<S: Scalar>(radius: f64, height: f64) -> Shape<S> {
    Shape::Cylinder { radius: S::from_f64(radius), height: S::from_f64(height) }
}

/// Calls that the tests expect to succeed.
pub trait Handy<S: Scalar> {
    fn character(&mut self, at: [f64; 3]) -> Handle;
    fn shaped(&mut self, shape: Shape<S>, at: [f64; 3]) -> Handle;
    /// A sphere that slides and has no weight.
    fn ball(&mut self, radius: f64, centre: [f64; 3], velocity: [f64; 3]) -> Handle;
    fn solid(&mut self, corners: Corners) -> Handle;
    fn trigger(&mut self, corners: Corners) -> Handle;
    fn platform(&mut self, corners: Corners, velocity: [f64; 3]) -> Handle;
    /// One step, and its events.
    fn tick(&mut self) -> Vec<Event>;
    /// One step in which a mover walks.
    fn stride(&mut self, mover: Handle, x: f64, z: f64) -> Vec<Event>;
    fn at(&self, mover: Handle) -> DVec3;
    fn turn(&self, mover: Handle) -> DQuat;
    fn ground(&self, mover: Handle) -> Option<Handle>;
    fn snapshot(&self) -> Vec<u8>;
}

impl<S: Scalar> Handy<S> for World<'_, S> {
    fn character(&mut self, at: [f64; 3]) -> Handle {
        self.shaped(capsule(0.4, 1.8), at)
    }

    fn shaped(&mut self, shape: Shape<S>, at: [f64; 3]) -> Handle {
        let mut def = MoverDef::at(vec3(at));
        def.shape = shape;
        self.add_mover(&def).unwrap()
    }

    fn ball(&mut self, radius: f64, centre: [f64; 3], velocity: [f64; 3]) -> Handle {
        let mut def = MoverDef::at(vec3(DVec3::from(centre) - DVec3::Y * radius));
        (def.shape, def.velocity) = (sphere(radius), vec3(velocity));
        (def.settings.motion, def.settings.gravity) = (jostle::Motion::Slide, S::from_f64(0.0));
        self.add_mover(&def).unwrap()
    }

    fn solid(&mut self, corners: Corners) -> Handle {
        let (body, position) = block(corners);
        self.add_instance(&InstanceDef::solid(body, position)).unwrap()
    }

    fn trigger(&mut self, corners: Corners) -> Handle {
        let (body, position) = block(corners);
        self.add_instance(&InstanceDef::trigger(body, position)).unwrap()
    }

    fn platform(&mut self, corners: Corners, velocity: [f64; 3]) -> Handle {
        let (body, position) = block(corners);
        let mut def = PropDef::new(body, position);
        def.velocity = vec3(velocity);
        self.add_platform(&def).unwrap()
    }

    fn tick(&mut self) -> Vec<Event> {
        self.step(S::from_f64(DT)).unwrap();
        self.events().collect()
    }

    fn stride(&mut self, mover: Handle, x: f64, z: f64) -> Vec<Event> {
        self.walk(mover, S::from_f64(x), S::from_f64(z)).unwrap();
        self.tick()
    }

    fn at(&self, mover: Handle) -> DVec3 {
        plain(self.mover(mover).unwrap().position)
    }

    fn turn(&self, mover: Handle) -> DQuat {
        let Quat { x, y, z, w } = self.rotation(mover).unwrap();
        DQuat::from_array([x, y, z, w].map(S::to_f64)).normalize()
    }

    fn ground(&self, mover: Handle) -> Option<Handle> {
        self.mover(mover).unwrap().ground.map(|ground| ground.handle)
    }

    fn snapshot(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.snapshot_size()];
        let length = self.save(&mut bytes).unwrap();
        bytes.truncate(length);
        bytes
    }
}

/// The touches and untouches among some events.
pub fn touches(events: &[Event]) -> Vec<(EventKind, Handle, Handle)> {
    let is_touch = |event: &&Event| matches!(event.kind, EventKind::Touch | EventKind::Untouch);
    events.iter().filter(is_touch).map(|event| (event.kind, event.mover, event.other)).collect()
}

#[track_caller]
pub fn near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

#[track_caller]
pub fn near3(found: DVec3, expected: impl Into<DVec3>, tolerance: f64) {
    let expected = expected.into();
    assert!(found.distance(expected) <= tolerance, "{found} is not {expected} ± {tolerance}");
}
