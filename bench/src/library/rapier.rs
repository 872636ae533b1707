//! Rapier: one triangle mesh collider, and its `KinematicCharacterController` for each mover.
//!
//! No physics step is run. A mover's collider and its box in the broad phase are moved directly,
//! which is all that the controller reads.

use std::time::{Duration, Instant};

use anyhow::Result;
use jostle_oracle::Point;
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::parry::query::{DefaultQueryDispatcher, ShapeCastOptions};
use rapier3d::prelude::*;

use super::{CHARACTER, Cast, Crowd, Hit, Input, Loaded, Mesh};
use crate::setup::Setup;

/// The gap that the controller keeps, which is Jostle's skin.
const OFFSET: f32 = 0.01;
/// The least depth of a tread that it steps onto.
const TREAD: f32 = 0.15;
const FEET_TO_CENTRE: Vector = Vector::new(0.0, CHARACTER.height / 2.0, 0.0);

#[derive(Clone, Default)]
struct World {
    parameters: IntegrationParameters,
    bodies: RigidBodySet,
    colliders: ColliderSet,
    broad_phase: BroadPhaseBvh,
}

struct Movers {
    world: World,
    controller: KinematicCharacterController,
    capsule: Capsule,
    movers: Vec<Mover>,
}

struct Mover {
    collider: ColliderHandle,
    rise: f32,
    grounded: bool,
}

pub fn load(mesh: &Mesh) -> Result<Box<dyn Loaded>> {
    let vertices = mesh.vertices.iter().copied().map(Vector::from).collect();
    let mut world = World::default();
    let level = world.colliders.insert(ColliderBuilder::trimesh(vertices, mesh.triangles.clone())?);
    world.put(level, Vector::ZERO);
    Ok(Box::new(world))
}

impl World {
    fn put(&mut self, handle: ColliderHandle, at: Vector) {
        let collider = &mut self.colliders[handle];
        collider.set_translation(at);
        self.broad_phase.set_aabb(&self.parameters, handle, collider.compute_aabb());
    }

    fn queries<'a>(&'a self, filter: QueryFilter<'a>) -> QueryPipeline<'a> {
        let Self { bodies, colliders, broad_phase, .. } = self;
        broad_phase.as_query_pipeline(&DefaultQueryDispatcher, bodies, colliders, filter)
    }
}

impl Loaded for World {
    fn bytes(&self) -> Option<usize> {
        None
    }

    fn cast(&self, casts: &[Cast], length: f32, radius: f32) -> (Duration, Vec<Hit>) {
        let queries = self.queries(QueryFilter::default());
        let (ball, options) =
            (Ball::new(radius), ShapeCastOptions::with_max_time_of_impact(length));
        let mut hits = vec![Hit::MISS; casts.len()];
        let start = Instant::now();
        for (cast, hit) in casts.iter().zip(&mut hits) {
            let (from, direction) = (cast.from.into(), cast.direction.into());
            let found = if radius > 0.0 {
                let found =
                    queries.cast_shape(&Pose::from_translation(from), direction, &ball, options);
                found.map(|(_, hit)| (hit.time_of_impact, hit.normal1))
            } else {
                let found =
                    queries.cast_ray_and_get_normal(&Ray::new(from, direction), length, true);
                found.map(|(_, hit)| (hit.time_of_impact, hit.normal))
            };
            if let Some((distance, normal)) = found {
                *hit = Hit { distance, normal: normal.into() };
            }
        }
        (start.elapsed(), hits)
    }

    fn with_crowd(&self, setup: &Setup, drive: &mut dyn FnMut(&mut dyn Crowd)) {
        assert!(setup.props.is_empty() && setup.crates.is_empty(), "Rapier runs only bare crowds");
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(OFFSET),
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(CHARACTER.step_height),
                min_width: CharacterLength::Absolute(TREAD),
                include_dynamic_bodies: true,
            }),
            max_slope_climb_angle: CHARACTER.slope_limit,
            min_slope_slide_angle: CHARACTER.slope_limit,
            snap_to_ground: Some(CharacterLength::Absolute(CHARACTER.snap)),
            ..Default::default()
        };
        let capsule = Capsule::new_y(CHARACTER.height / 2.0 - CHARACTER.radius, CHARACTER.radius);
        let mut crowd = Movers { world: self.clone(), controller, capsule, movers: Vec::new() };
        for (mover, &feet) in setup.starts.iter().enumerate() {
            let collider =
                crowd.world.colliders.insert(ColliderBuilder::new(SharedShape::new(capsule)));
            crowd.movers.push(Mover { collider, rise: 0.0, grounded: false });
            crowd.place(mover, feet);
        }
        drive(&mut crowd);
    }
}

impl Crowd for Movers {
    fn place(&mut self, mover: usize, feet: Point) {
        let mover = &mut self.movers[mover];
        (mover.rise, mover.grounded) = (0.0, false);
        self.world.put(mover.collider, Vector::from(feet.map(|x| x as f32)) + FEET_TO_CENTRE);
    }

    fn step(&mut self, inputs: &[Input]) -> Duration {
        let dt = CHARACTER.dt;
        let start = Instant::now();
        for (mover, &Input { velocity: [x, z], jump }) in self.movers.iter_mut().zip(inputs) {
            // Gravity on the ground would cost it a cast into the floor on every step.
            let stands = mover.grounded && mover.rise <= 0.0;
            mover.rise = if stands { jump } else { mover.rise - CHARACTER.gravity * dt };
            let pose = *self.world.colliders[mover.collider].position();
            let queries = self.world.queries(QueryFilter::new().exclude_collider(mover.collider));
            let wish = Vector::new(x, mover.rise, z) * dt;
            let moved =
                self.controller.move_shape(dt, &queries, &self.capsule, &pose, wish, |_| ());
            mover.grounded = moved.grounded;
            self.world.put(mover.collider, pose.translation + moved.translation);
        }
        start.elapsed()
    }

    fn position(&self, mover: usize) -> Point {
        let centre = self.world.colliders[self.movers[mover].collider].translation();
        (centre - FEET_TO_CENTRE).to_array().map(f64::from)
    }
}
