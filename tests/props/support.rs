//! Levels and models made by code, and short ways to fill a world and to read it.

pub use glam::{DQuat, DVec3};
pub use jostle::model::Form;
pub use jostle::{
    Body, Error, Event, EventKind, Filter, Handle, InstanceDef, Level, Model, MoverDef, PropDef,
    Quat, Ray, Scalar, Shape, Vec3, World,
};
pub use jostle_bake::{Blob, Role, Scene};
use jostle_bake::{LevelOptions, ModelOptions, bake_level, bake_model};

pub const DT: f64 = 1.0 / 60.0;
/// The least and greatest corner of a box.
pub type Corners = [[f64; 3]; 2];

/// Twelve triangles, anticlockwise from outside.
pub fn cuboid(corners: Corners) -> Vec<[[f64; 3]; 3]> {
    let corner = |bits: usize| [0, 1, 2].map(|i| corners[bits >> i & 1][i]);
    let faces =
        [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
    faces.iter().flat_map(|&[a, b, c, d]| [[a, b, c].map(corner), [a, c, d].map(corner)]).collect()
}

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
    fn ground(&self, mover: Handle) -> Option<Handle>;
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

    fn ground(&self, mover: Handle) -> Option<Handle> {
        self.mover(mover).unwrap().ground.map(|ground| ground.handle)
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
