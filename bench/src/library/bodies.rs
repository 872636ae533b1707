//! Props as Box3D's dynamic bodies, reached through the calls of `peers/peer.h`.
#![allow(unsafe_code)]

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use glam::DQuat;
use jostle_oracle::Point;

use super::linked::{Handle, RawMesh};
use super::{CHARACTER, Crowd, Input, Mesh};
use crate::setup::Setup;

#[link(name = "box3d_peer")]
unsafe extern "C" {
    safe fn box3d_body_calls() -> &'static Calls;
}

#[repr(C)]
struct Calls {
    create: unsafe extern "C" fn(&RawMesh, f32, f32) -> Handle,
    destroy: unsafe extern "C" fn(Handle),
    add_body: unsafe extern "C" fn(Handle, &[f32; 3], &[f32; 3]),
    add_part: unsafe extern "C" fn(Handle, *const [f32; 3], u32) -> bool,
    place: unsafe extern "C" fn(Handle, u32, &[f32; 3]),
    step: unsafe extern "C" fn(Handle, *const Input),
    pose: unsafe extern "C" fn(Handle, u32) -> Pose,
}

#[repr(C)]
struct Pose {
    position: [f32; 3],
    rotation: [f32; 4],
}

/// A world that holds a level and the props of a [`Setup`].
pub struct Bodies {
    calls: &'static Calls,
    handle: Handle,
    count: usize,
}

impl Bodies {
    pub fn new(mesh: &Mesh, setup: &Setup) -> Result<Self> {
        let (calls, raw) = (box3d_body_calls(), RawMesh::new(mesh)?);
        // SAFETY: the counts are those of the arrays, which the peer copies.
        let handle = unsafe { (calls.create)(&raw, CHARACTER.gravity, CHARACTER.dt) };
        ensure!(!handle.is_null(), "it refused the mesh");
        let mut bodies = Self { calls, handle, count: 0 };
        for (prop, &start) in setup.props.iter().zip(&setup.starts) {
            // SAFETY: the world lives until `bodies` is dropped.
            unsafe { (calls.add_body)(handle, &single(start), &single(prop.spin.to_array())) };
            bodies.count += 1;
            for part in &prop.parts {
                let corners: Vec<_> = part.iter().copied().map(single).collect();
                // SAFETY: there is a body to add to, and the count is that of the array.
                let added =
                    unsafe { (calls.add_part)(handle, corners.as_ptr(), part.len() as u32) };
                ensure!(added, "it refused a hull of {} corners", part.len());
            }
        }
        Ok(bodies)
    }

    fn pose(&self, mover: usize) -> Pose {
        assert!(mover < self.count);
        // SAFETY: the world has that body.
        unsafe { (self.calls.pose)(self.handle, mover as u32) }
    }
}

impl Crowd for Bodies {
    fn place(&mut self, mover: usize, position: Point) {
        assert!(mover < self.count);
        // SAFETY: the world has that body.
        unsafe { (self.calls.place)(self.handle, mover as u32, &single(position)) }
    }

    fn step(&mut self, inputs: &[Input]) -> Duration {
        assert_eq!(inputs.len(), self.count);
        let start = Instant::now();
        // SAFETY: there is an input for each body.
        unsafe { (self.calls.step)(self.handle, inputs.as_ptr()) };
        start.elapsed()
    }

    fn position(&self, mover: usize) -> Point {
        self.pose(mover).position.map(f64::from)
    }

    fn rotation(&self, mover: usize) -> DQuat {
        DQuat::from_array(self.pose(mover).rotation.map(f64::from)).normalize()
    }
}

impl Drop for Bodies {
    fn drop(&mut self) {
        // SAFETY: this is the only owner of the handle.
        unsafe { (self.calls.destroy)(self.handle) }
    }
}

fn single(point: Point) -> [f32; 3] {
    point.map(|part| part as f32)
}
