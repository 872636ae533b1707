//! Models made by code or read from the corpus, and seeded places to put them.

use std::sync::Mutex;

pub use glam::{DQuat, DVec3};
use jostle::model::{Form, Placed};
use jostle::{Body, Gap, InstanceDef, Model, Quat, Scalar, Shape, Vec3};
use jostle_bake::{Blob, ImportOptions, ModelOptions, Role, Scene, bake_model, import};

pub struct Baked {
    pub scene: Scene,
    pub blob: Blob,
}

impl Baked {
    pub fn new(scene: Scene) -> Self {
        // Fitting takes far longer than any test, so each scene is baked once.
        static KNOWN: Mutex<Vec<(Scene, Blob)>> = Mutex::new(Vec::new());
        let known = KNOWN.lock().unwrap().iter().find(|known| known.0 == scene).cloned();
        let (scene, blob) = known.unwrap_or_else(|| {
            let blob = bake_model(&scene, &ModelOptions::default()).unwrap();
            KNOWN.lock().unwrap().push_mut((scene, blob)).clone()
        });
        Self { scene, blob }
    }

    /// A part for each set of points.
    pub fn hulls(parts: &[Vec<DVec3>]) -> Self {
        let mut scene = Scene::default();
        for points in parts {
            let triangle = |i: usize| [0, 1, 2].map(|k| points[(i + k) % points.len()].to_array());
            scene.add("part", 0, &(0..points.len()).map(triangle).collect::<Vec<_>>()).role =
                Role::Convex;
        }
        Self::new(scene)
    }

    /// A box for each centre and half size, with the box's index as its material.
    pub fn boxes(boxes: &[([f64; 3], [f64; 3])]) -> Self {
        let mut scene = Scene::default();
        for (index, &(centre, half)) in boxes.iter().enumerate() {
            scene.add("box", index as u16, &cuboid(centre, half)).role = Role::Convex;
        }
        Self::new(scene)
    }

    pub fn cube(side: f64) -> Self {
        Self::boxes(&[([0.0; 3], [side / 2.0; 3])])
    }

    /// A top on four legs.
    pub fn stool() -> Self {
        let leg = |x, z| ([x, 0.45, z], [0.06, 0.45, 0.06]);
        let top = ([0.0, 0.95, 0.0], [0.6, 0.05, 0.6]);
        Self::boxes(&[top, leg(-0.5, -0.5), leg(0.5, -0.5), leg(-0.5, 0.5), leg(0.5, 0.5)])
    }

    /// 32 points on an ellipsoid.
    pub fn stone(seed: u64) -> Self {
        let mut dice = Dice(seed);
        Self::hulls(&[(0..32).map(|_| dice.direction() * DVec3::new(1.0, 0.7, 0.5)).collect()])
    }

    /// A file of the corpus, if there is a corpus.
    pub fn corpus(file: &str) -> Option<Self> {
        let corpus = jostle_oracle::corpus()?;
        let mut options = ImportOptions::default();
        options.scale = if file.contains("Fox") { 0.01 } else { 1.0 };
        Some(Self::new(import(corpus.join(file), &options).unwrap()))
    }

    pub fn model(&self) -> Model<'_> {
        Model::load_trusted(&self.blob).unwrap()
    }

    pub fn at<S: Scalar>(&self, form: Form, place: Place) -> Placed<'_, S> {
        Placed::new(self.model(), form, vec3(place.position), place.rotation()).unwrap()
    }

    /// How a ball overlaps its parts, if it does.
    pub fn ball_in_parts<S: Scalar>(
        &self,
        place: Place,
        centre: [f64; 3],
        radius: f64,
    ) -> Option<Gap<S>> {
        let mut parts =
            InstanceDef::solid(Body::Model(self.model(), Form::Hulls), vec3(place.position));
        parts.rotation = place.rotation();
        let ball = Body::Upright(Shape::Sphere { radius: S::from_f64(radius) });
        let lowest = vec3(DVec3::from(centre) - DVec3::Y * radius);
        InstanceDef::solid(ball, lowest).gap(&parts, S::from_f64(0.0)).unwrap()
    }

    /// The middle of the mesh's box, and the radius of the sphere about it that holds the mesh.
    pub fn ball(&self) -> (DVec3, f64) {
        let [min, max] = self.scene.bounds().unwrap().map(DVec3::from);
        let middle = min.midpoint(max);
        (middle, self.scene.vertices.iter().map(|&v| middle.distance(v.into())).fold(0.0, f64::max))
    }
}

/// The triangles of a box.
pub fn cuboid(centre: [f64; 3], half: [f64; 3]) -> Vec<[[f64; 3]; 3]> {
    crate::meshes::cuboid([-1.0, 1.0].map(|side| [0, 1, 2].map(|i| centre[i] + half[i] * side)))
}

/// A position and a rotation that both number types hold exactly.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place {
    position: DVec3,
    turn: DQuat,
}

impl Place {
    pub fn new(position: DVec3, turn: DQuat) -> Self {
        let exact = |value: f64| (f64::from(value as f32) * 65536.0).round() / 65536.0;
        Self { position: position.map(exact), turn: DQuat::from_array(turn.to_array().map(exact)) }
    }

    pub fn moved(position: [f64; 3]) -> Self {
        Self::new(position.into(), DQuat::IDENTITY)
    }

    fn rotation<S: Scalar>(&self) -> Quat<S> {
        let [x, y, z, w] = self.turn.to_array().map(S::from_f64);
        Quat { x, y, z, w }
    }

    pub fn apply(&self, point: DVec3) -> DVec3 {
        self.turn.normalize() * point + self.position
    }
}

pub struct Dice(pub u64);

impl Dice {
    /// From 0 to 1.
    pub fn roll(&mut self) -> f64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }

    /// A point in the ball of radius one.
    pub fn point(&mut self) -> DVec3 {
        let mut points = std::iter::repeat_with(|| DVec3::ZERO.map(|_| 2.0 * self.roll() - 1.0));
        points.find(|point| point.length() <= 1.0).unwrap()
    }

    pub fn direction(&mut self) -> DVec3 {
        self.point().normalize()
    }

    /// A uniformly random rotation that puts a model's `middle` at `at`.
    pub fn place(&mut self, middle: DVec3, at: DVec3) -> Place {
        let share = self.roll();
        let [(a, b), (c, d)] = [(); 2].map(|()| (self.roll() * std::f64::consts::TAU).sin_cos());
        let (p, q) = (share.sqrt(), (1.0 - share).sqrt());
        let turn = DQuat::from_xyzw(a * p, b * p, c * q, d * q);
        Place::new(at - turn * middle, turn)
    }
}

pub fn vec3<S: Scalar>(v: impl Into<DVec3>) -> Vec3<S> {
    v.into().to_array().map(S::from_f64).into()
}

pub fn plain<S: Scalar>(v: Vec3<S>) -> DVec3 {
    v.to_array().map(S::to_f64).into()
}

#[track_caller]
pub fn assert_near<S: Scalar>(found: S, expected: f64, tolerance: f64) {
    assert!((found.to_f64() - expected).abs() <= tolerance, "{found:?} is not {expected}");
}

#[track_caller]
pub fn assert_points<S: Scalar>(found: Vec3<S>, expected: impl Into<DVec3>) {
    let expected = expected.into();
    assert!(plain(found).distance(expected) < 1e-3, "{found:?} is not {expected}");
}
