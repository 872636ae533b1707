//! A world that is stepped at some rate, and the movers and obstacles that scenes are made of.

use std::ops::{Deref, DerefMut};

pub use jostle::{Memory, Motion, MoverState, Settings};

pub use crate::support::*;

/// Steps a second: the usual rate, and the ends of the range that the rules hold for.
pub const RATES: [u32; 3] = [60, 20, 144];
pub const SKIN: f64 = 0.01;
/// How far the middle of every [`Figure`] is from a wall that it touches.
pub const REACH: f64 = 0.41;
pub const FLOOR: Corners = [[-50.0, -1.0, -50.0], [50.0, 0.0, 50.0]];

/// A mover's shape. Each is 0.8 m wide, and the first two are 1.8 m high.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Figure {
    Capsule,
    Cylinder,
    Sphere,
    Crate,
}

impl Figure {
    pub const UPRIGHT: [Self; 3] = [Self::Capsule, Self::Cylinder, Self::Sphere];
    pub const ALL: [Self; 4] = [Self::Capsule, Self::Cylinder, Self::Sphere, Self::Crate];

    pub fn height(self) -> f64 {
        if matches!(self, Self::Capsule | Self::Cylinder) { 1.8 } else { 0.8 }
    }

    /// The radius of its foot's rim, with the skin.
    pub fn rounding(self) -> f64 {
        if matches!(self, Self::Capsule | Self::Sphere) { REACH } else { SKIN }
    }
}

/// What a scene's boxes are to the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Made {
    Baked,
    Instances,
    Platforms,
}

impl Made {
    pub const STILL: [Self; 2] = [Self::Baked, Self::Instances];
    pub const ALL: [Self; 3] = [Self::Baked, Self::Instances, Self::Platforms];
}

/// Every pairing of two lists.
pub fn each<A: Copy, B: Copy>(
    firsts: impl IntoIterator<Item = A>,
    seconds: impl IntoIterator<Item = B> + Clone,
) -> impl Iterator<Item = (A, B)> {
    firsts.into_iter().flat_map(move |a| seconds.clone().into_iter().map(move |b| (a, b)))
}

/// A profile of (x, y) points drawn out 10 m each way along Z. It faces up where it runs toward +X.
pub fn strip(profile: &[[f64; 2]]) -> Scene {
    let mut scene = Scene::default();
    for &[[x0, y0], [x1, y1]] in profile.array_windows() {
        let [a, b, c, d] = [[x0, y0, -10.0], [x0, y0, 10.0], [x1, y1, 10.0], [x1, y1, -10.0]];
        scene.add("strip", 0, &[[a, b, c], [a, c, d]]);
    }
    scene
}

/// Sixteen steps up toward +X, from the origin to a landing.
pub fn stairs(rise: f64, tread: f64) -> Vec<Corners> {
    let stair = |i: f64| [[i * tread, 0.0, -3.0], [60.0, (i + 1.0) * rise, 3.0]];
    (0..16).map(f64::from).map(stair).collect()
}

/// A world, which says what case it was made for if a test fails.
pub struct Stage<S: Scalar> {
    world: World<'static, S>,
    rate: u32,
    case: String,
}

impl<S: Scalar> Stage<S> {
    pub fn empty(rate: u32, case: impl std::fmt::Debug) -> Self {
        let world = World::new(Box::leak(Box::new(Memory::<S, 64, 48, 10, 48>::new())));
        Self { world, rate, case: format!("{case:?}") }
    }

    pub fn with_level(mut self, scene: &Scene) -> Self {
        attach(&mut self.world, Box::leak(Box::new(level_blob(scene))));
        self
    }

    pub fn with_floor(self) -> Self {
        self.with_level(&floor_with(&[]))
    }

    pub fn with_boxes(mut self, made: Made, boxes: &[Corners]) -> Self {
        let mut scene = Scene::default();
        for &corners in boxes {
            match made {
                Made::Baked => _ = scene.add("box", 0, &cuboid(corners)),
                Made::Instances => _ = self.solid(corners),
                Made::Platforms => _ = self.platform(corners, [0.0; 3]),
            }
        }
        if made == Made::Baked { self.with_level(&scene) } else { self }
    }

    /// Adds a mover with the default settings of its kind. `feet` is the middle of its underside.
    pub fn add(&mut self, figure: Figure, feet: [f64; 3]) -> Handle {
        match figure {
            Figure::Capsule => self.character(feet),
            Figure::Cylinder => self.shaped(cylinder(0.4, 1.8), feet),
            Figure::Sphere => self.shaped(sphere(0.4), feet),
            Figure::Crate => self.add_box(0.8, feet),
        }
    }

    /// Adds a sphere or a capsule with an up of its own.
    pub fn add_turned(&mut self, figure: Figure, feet: DVec3, up: DVec3) -> Handle {
        let mover = self.add(figure, [0.0, 500.0, 0.0]);
        self.set_up(mover, vec3(up)).unwrap();
        self.teleport(mover, vec3(feet)).unwrap();
        mover
    }

    /// Sends a platform or an instance somewhere in the next step.
    pub fn send(&mut self, handle: Handle, place: DVec3, turn: DQuat) {
        if handle.mover_bit() == 0 {
            return self.move_instance(handle, vec3(place), Some(quat(turn))).unwrap();
        }
        self.move_platform(handle, vec3(place)).unwrap();
        self.set_rotation(handle, quat(turn)).unwrap();
    }

    pub fn add_box(&mut self, side: f64, [x, y, z]: [f64; 3]) -> Handle {
        let body = Body::Box { half: vec3([side / 2.0; 3]) };
        self.add_prop(&PropDef::new(body, vec3([x, y + side / 2.0, z]))).unwrap()
    }

    /// The middle of the underside of a mover that was added as that figure.
    pub fn feet(&self, figure: Figure, mover: Handle) -> DVec3 {
        self.at(mover) - DVec3::Y * if figure == Figure::Crate { 0.4 } else { 0.0 }
    }

    pub fn change(&mut self, mover: Handle, change: impl FnOnce(&mut Settings<S>)) {
        let mut settings = self.settings(mover).unwrap();
        change(&mut settings);
        self.set_settings(mover, &settings).unwrap();
    }

    pub fn state(&self, mover: Handle) -> MoverState<S> {
        self.mover(mover).unwrap()
    }

    pub fn velocity(&self, mover: Handle) -> DVec3 {
        plain(self.state(mover).velocity)
    }

    pub fn launch(&mut self, mover: Handle, velocity: [f64; 3]) {
        self.add_velocity(mover, vec3(velocity)).unwrap();
    }

    pub fn dt(&self) -> f64 {
        S::from_f64(1.0 / f64::from(self.rate)).to_f64()
    }

    /// The steps of so many seconds.
    pub fn steps(&self, seconds: f64) -> std::ops::Range<u32> {
        0..(seconds * f64::from(self.rate)).round() as u32
    }

    /// One step, in which each of some movers walks at a velocity along X and Z.
    pub fn advance(&mut self, walks: &[(Handle, [f64; 2])]) {
        for &(mover, [x, z]) in walks {
            self.walk(mover, S::from_f64(x), S::from_f64(z)).unwrap();
        }
        let dt = S::from_f64(self.dt());
        self.step(dt).unwrap();
    }

    /// Such steps for so many seconds.
    pub fn play(&mut self, seconds: f64, walks: &[(Handle, [f64; 2])]) {
        self.steps(seconds).for_each(|_| self.advance(walks));
    }

    /// One step in which a mover walks, and the move that it made.
    pub fn pace(&mut self, mover: Handle, velocity: [f64; 2]) -> DVec3 {
        let start = self.at(mover);
        self.advance(&[(mover, velocity)]);
        self.at(mover) - start
    }

    pub fn count(&self, kind: EventKind) -> usize {
        self.events().filter(|event| event.kind == kind).count()
    }
}

impl<S: Scalar> Deref for Stage<S> {
    type Target = World<'static, S>;

    fn deref(&self) -> &Self::Target {
        &self.world
    }
}

impl<S: Scalar> DerefMut for Stage<S> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.world
    }
}

impl<S: Scalar> Drop for Stage<S> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The case was {}, at {} steps a second.", self.case, self.rate);
            self.movers().take(3).for_each(|mover| eprintln!("{:?}", self.state(mover)));
        }
    }
}
