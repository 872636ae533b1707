//! Queries whose cost should follow their answer: a closest point with a long reach, and a ray at
//! the triangles of a posed model.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fastrand::Rng;
use glam::DVec3;
use jostle::model::{Bone, Form};
use jostle::{Body, Filter, InstanceDef, Memory, Model, Ray, Scalar, Vec3, World};
use jostle_bake::{Blob, ImportOptions, ModelOptions, bake_model, import};
use jostle_oracle::Point;

use super::{Cost, compare, least_means, time_queries};
use crate::level::Level;
use crate::library::{number, vector};
use crate::models::on_sphere;
use crate::options::Options;

/// The model in the corpus, and the small one that stands in for it without a corpus.
const MODEL: &str = "skinned/mannequiny.glb";
const STAND_IN: &str = "../ffi-tests/releases/0.1/arm.gltf";

/// The closest point from about 1 m over the middle of a fine mesh.
pub fn closest_point<S: Scalar>(fine: &Level, options: &Options) -> Result<Cost> {
    let mut rng = Rng::with_seed(options.seed.into());
    let place = |_| vector([8.0 * rng.f64() - 4.0, 1.0, 8.0 * rng.f64() - 4.0]);
    let places: Vec<Vec3<S>> = (0..options.few_casts().div_ceil(10)).map(place).collect();
    let rounds = fine.in_world::<S, _>(|world, _| {
        compare(&[32.0, 2.0].map(number), options, |&reach| {
            time_queries(&places, 1.0, |&place| {
                Ok(world.closest_point(place, reach, &Filter::ALL)?.is_some())
            })
        })
    })?;
    let title = "closest_point with a reach of 32 m, over 2 m".into();
    Ok(Cost { key: "closest_point", title, times: least_means(&rounds, |times| times), limit: 2.0 })
}

/// A skinned model in the middle of its longest animation, or at rest if it has none.
pub struct Posed {
    name: String,
    blob: Blob,
    pose: Vec<[[f64; 4]; 3]>,
    /// The middle of each posed triangle.
    targets: Vec<Point>,
}

impl Posed {
    pub fn new(options: &Options) -> Result<Self> {
        let file = options.folder.as_ref().map(|folder| folder.join(MODEL));
        let stand_in = || Path::new(env!("CARGO_MANIFEST_DIR")).join(STAND_IN);
        let file: PathBuf = file.filter(|file| file.is_file()).unwrap_or_else(stand_in);
        let scene = import(&file, &ImportOptions::default())?;
        let skin =
            scene.skin.as_ref().with_context(|| format!("{} has no skin", file.display()))?;
        let pose = match skin.animations.iter().max_by_key(|animation| animation.times.len()) {
            Some(animation) => skin.pose(animation, animation.times[animation.times.len() / 2]),
            None => skin.rest_pose(),
        };
        let vertices = skin.posed_vertices(&pose);
        let middle = |corners: [u32; 3]| {
            (corners.map(|i| DVec3::from(vertices[i as usize])).iter().sum::<DVec3>() / 3.0).into()
        };
        Ok(Self {
            name: file.file_stem().unwrap_or_default().to_string_lossy().into(),
            blob: bake_model(&scene, &ModelOptions::default())?,
            pose,
            targets: scene.faces.iter().map(|face| middle(face.corners)).collect(),
        })
    }

    /// Rays from 3 m away, each aimed at a triangle.
    pub fn ray<S: Scalar>(&self, options: &Options) -> Result<Cost> {
        let mut rng = Rng::with_seed(options.seed.into());
        let ray = |_| {
            let target = DVec3::from(self.targets[rng.usize(..self.targets.len())]);
            let direction = DVec3::from(on_sphere(&mut rng));
            let [from, direction] = [target - 3.0 * direction, direction].map(|v| vector(v.into()));
            Ray { from, direction, length: number(6.0) }
        };
        let rays: Vec<Ray<S>> = (0..options.few_casts()).map(ray).collect();
        let bone = |rows: &[[f64; 4]; 3]| Bone { rows: rows.map(|row| row.map(S::from_f64)) };
        let pose: Vec<_> = self.pose.iter().map(bone).collect();
        let rounds = compare(&[Form::Triangles, Form::Spheres], options, |&form| {
            let mut memory = Memory::<S, 64, 8, 10, 128>::new();
            let mut world = World::new(&mut memory);
            let body = Body::Model(Model::load(&self.blob)?, form);
            let model = world.add_instance(&InstanceDef::solid(body, Vec3::default()))?;
            world.set_pose(model, &pose)?;
            time_queries(&rays, 0.99, |ray| Ok(world.ray(ray, &Filter::ALL)?.is_some()))
        })?;
        let title = format!("A ray at {}'s posed triangles, over its spheres", self.name);
        Ok(Cost { key: "posed_ray", title, times: least_means(&rounds, |times| times), limit: 8.0 })
    }
}
