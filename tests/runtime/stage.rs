//! Small levels, and a character to walk through them.

use jostle::{Handle, Level, Memory, MoverDef, MoverState, Ray, Scalar, Shape, Vec3, World};
use jostle_bake::{Blob, LevelOptions, Scene, bake_level};

pub type Point = [f64; 3];
pub type Triangles = Vec<[Point; 3]>;

pub fn quad([a, b, c, d]: [Point; 4]) -> Triangles {
    vec![[a, b, c], [a, c, d]]
}

/// 100 m square, at y = 0, facing up.
pub fn floor() -> Triangles {
    strip(&[[-50.0, 0.0], [50.0, 0.0]], [-50.0, 50.0])
}

/// A profile of (x, y) points drawn out along Z. It faces up where it runs toward +X.
pub fn strip(profile: &[[f64; 2]], [near, far]: [f64; 2]) -> Triangles {
    let band = |ends: &[[f64; 2]]| {
        let ([x0, y0], [x1, y1]) = (ends[0], ends[1]);
        quad([[x0, y0, near], [x0, y0, far], [x1, y1, far], [x1, y1, near]])
    };
    profile.windows(2).flat_map(band).collect()
}

/// A closed box that faces outward.
pub fn block([x0, y0, z0]: Point, [x1, y1, z1]: Point) -> Triangles {
    let around = strip(&[[x0, y0], [x0, y1], [x1, y1], [x1, y0], [x0, y0]], [z0, z1]);
    let near = quad([[x0, y0, z0], [x0, y1, z0], [x1, y1, z0], [x1, y0, z0]]);
    [around, near, quad([[x0, y0, z1], [x1, y0, z1], [x1, y1, z1], [x0, y1, z1]])].concat()
}

/// A scene with an object and a surface for each part.
pub fn scene(parts: &[Triangles]) -> Scene {
    let mut scene = Scene::default();
    for (index, part) in parts.iter().enumerate() {
        scene.add("part", index as u16, part);
    }
    scene
}

pub fn blob(scene: &Scene) -> Blob {
    bake_level(scene, &LevelOptions::default()).unwrap()
}

pub fn level(scene: &Scene) -> Level<'static> {
    Level::load(Box::leak(Box::new(blob(scene)))).unwrap()
}

pub fn empty_world<S: Scalar>() -> World<'static, S> {
    World::new(Box::leak(Box::new(Memory::<S>::new())))
}

pub fn world_of<S: Scalar>(scene: &Scene) -> World<'static, S> {
    let mut world = empty_world();
    world.attach(level(scene), 77).unwrap();
    world
}

pub fn world<S: Scalar>(parts: &[Triangles]) -> World<'static, S> {
    world_of(&scene(parts))
}

pub fn v<S: Scalar>(vector: Point) -> Vec3<S> {
    vector.map(S::from_f64).into()
}

pub fn plain<S: Scalar>(vector: Vec3<S>) -> Point {
    vector.map(S::to_f64).to_array()
}

pub fn distance(a: Point, b: Point) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
}

pub fn ray<S: Scalar>(from: Point, direction: Point, length: f64) -> Ray<S> {
    let size = distance(direction, [0.0; 3]);
    Ray {
        from: v(from),
        direction: v(direction.map(|part| part / size)),
        length: S::from_f64(length),
    }
}

pub fn dt<S: Scalar>() -> S {
    jostle_cli::crowd::dt()
}

pub fn capsule<S: Scalar>(radius: f64, height: f64) -> Shape<S> {
    Shape::Capsule { radius: S::from_f64(radius), height: S::from_f64(height) }
}

pub fn cylinder<S: Scalar>(radius: f64, height: f64) -> Shape<S> {
    Shape::Cylinder { radius: S::from_f64(radius), height: S::from_f64(height) }
}

pub fn sphere<S: Scalar>(radius: f64) -> Shape<S> {
    Shape::Sphere { radius: S::from_f64(radius) }
}

/// The default capsule, and the other shapes that must take a step as it does.
pub fn shapes<S: Scalar>() -> [Shape<S>; 3] {
    [capsule(0.4, 1.8), cylinder(0.4, 1.8), capsule(0.2, 1.8)]
}

/// A mover after a step, in f64.
#[derive(Clone, Copy, Debug)]
pub struct Seen {
    pub x: f64,
    pub y: f64,
    pub z: f64,
    pub ground: Option<Point>,
    pub wall: Option<Point>,
}

impl Seen {
    pub fn at(&self) -> Point {
        [self.x, self.y, self.z]
    }
}

/// One mover in a level.
pub struct Walker<S: Scalar> {
    pub world: World<'static, S>,
    pub mover: Handle,
}

impl<S: Scalar> Walker<S> {
    /// The default character.
    pub fn new(parts: &[Triangles], at: Point) -> Self {
        Self::with(parts, at, |_| ())
    }

    pub fn with(parts: &[Triangles], at: Point, change: impl FnOnce(&mut MoverDef<S>)) -> Self {
        Self::within(world(parts), at, change)
    }

    pub fn within(
        mut world: World<'static, S>,
        at: Point,
        change: impl FnOnce(&mut MoverDef<S>),
    ) -> Self {
        let mut def = MoverDef::at(v(at));
        change(&mut def);
        Self { mover: world.add_mover(&def).unwrap(), world }
    }

    pub fn state(&self) -> MoverState<S> {
        self.world.mover(self.mover).unwrap()
    }

    pub fn step(&mut self) -> Seen {
        self.world.step(dt()).unwrap();
        let state = self.state();
        let [x, y, z] = plain(state.position);
        let [ground, wall] = [state.ground, state.wall].map(|met| met.map(|met| plain(met.normal)));
        Seen { x, y, z, ground, wall }
    }

    /// Steps with the velocity that it has.
    pub fn coast(&mut self, steps: usize) -> Vec<Seen> {
        (0..steps).map(|_| self.step()).collect()
    }

    /// Asks for a horizontal velocity afresh on each step.
    pub fn walk(&mut self, [x, z]: [f64; 2], steps: usize) -> Vec<Seen> {
        let step = |_| {
            self.world.walk(self.mover, S::from_f64(x), S::from_f64(z)).unwrap();
            self.step()
        };
        (0..steps).map(step).collect()
    }

    /// Where such a walk ends.
    pub fn walk_to(&mut self, velocity: [f64; 2], steps: usize) -> Seen {
        self.walk(velocity, steps)[steps - 1]
    }
}
