//! Box3D and Jolt, reached through the calls of `peers/peer.h`.
#![allow(unsafe_code)]

use std::ffi::c_void;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use jostle_oracle::Point;

use super::bodies::Bodies;
use super::{CHARACTER, Cast, Character, Crowd, Hit, Input, Loaded, Mesh};
use crate::setup::{Block, Setup};

#[link(name = "box3d_peer")]
unsafe extern "C" {
    safe fn box3d_calls() -> &'static Calls;
    fn box3d_time_mesh(mesh: &RawMesh) -> f64;
}

#[link(name = "jolt_peer")]
unsafe extern "C" {
    safe fn jolt_calls() -> &'static Calls;
}

/// `PEER_MAX_CRATES` of `peer.h`.
const MAX_CRATES: usize = 127;

pub type Handle = *mut c_void;

#[repr(C)]
struct Calls {
    load: unsafe extern "C" fn(&RawMesh) -> Handle,
    unload: unsafe extern "C" fn(Handle),
    bytes: unsafe extern "C" fn(Handle) -> u32,
    cast: unsafe extern "C" fn(Handle, *const Cast, u32, f32, f32, *mut Hit),
    gather: unsafe extern "C" fn(Handle, &Character, u32, *const Block, u32) -> Handle,
    disperse: unsafe extern "C" fn(Handle),
    place: unsafe extern "C" fn(Handle, u32, &[f32; 3]),
    step: unsafe extern "C" fn(Handle, *const Input),
    feet: unsafe extern "C" fn(Handle, u32, &mut [f32; 3]),
}

#[repr(C)]
pub struct RawMesh {
    vertices: *const [f32; 3],
    indices: *const [u32; 3],
    vertex_count: u32,
    triangle_count: u32,
}

struct Level {
    calls: &'static Calls,
    handle: Handle,
    clearance: f32,
    /// Box3D keeps the mesh, to make a world of bodies from it.
    mesh_for_bodies: Option<Mesh>,
}

struct Movers<'a> {
    level: &'a Level,
    handle: Handle,
    count: usize,
}

pub fn load_box3d(mesh: Mesh) -> Result<Box<dyn Loaded>> {
    let mut level = load(box3d_calls(), &mesh)?;
    (level.clearance, level.mesh_for_bodies) = (CHARACTER.step_height, Some(mesh));
    Ok(Box::new(level))
}

/// The microseconds that Box3D takes to build its mesh.
pub fn time_box3d_mesh(mesh: &Mesh) -> Result<f64> {
    // SAFETY: the counts are those of the arrays, which the peer copies.
    let time = unsafe { box3d_time_mesh(&RawMesh::new(mesh)?) };
    ensure!(time >= 0.0, "it refused the mesh");
    Ok(time)
}

pub fn load_jolt(mesh: &Mesh) -> Result<Box<dyn Loaded>> {
    Ok(Box::new(load(jolt_calls(), mesh)?))
}

fn load(calls: &'static Calls, mesh: &Mesh) -> Result<Level> {
    let raw = RawMesh::new(mesh)?;
    // SAFETY: the counts are those of the arrays, which the peer copies.
    let handle = unsafe { (calls.load)(&raw) };
    ensure!(!handle.is_null(), "it refused the mesh");
    Ok(Level { calls, handle, clearance: 0.0, mesh_for_bodies: None })
}

impl RawMesh {
    pub fn new(mesh: &Mesh) -> Result<Self> {
        Ok(Self {
            vertices: mesh.vertices.as_ptr(),
            indices: mesh.triangles.as_ptr(),
            vertex_count: mesh.vertices.len().try_into()?,
            triangle_count: mesh.triangles.len().try_into()?,
        })
    }
}

impl Loaded for Level {
    fn bytes(&self) -> Option<usize> {
        // SAFETY: the level lives until `self` is dropped.
        Some(unsafe { (self.calls.bytes)(self.handle) } as usize)
    }

    fn cast(&self, casts: &[Cast], length: f32, radius: f32) -> (Duration, Vec<Hit>) {
        let mut hits = vec![Hit::MISS; casts.len()];
        let (count, out) = (casts.len() as u32, hits.as_mut_ptr());
        let start = Instant::now();
        // SAFETY: both arrays hold `count` items.
        unsafe { (self.calls.cast)(self.handle, casts.as_ptr(), count, length, radius, out) };
        (start.elapsed(), hits)
    }

    fn with_crowd(&self, setup: &Setup, drive: &mut dyn FnMut(&mut dyn Crowd)) {
        let Setup { starts: feet, crates, props, .. } = setup;
        if !props.is_empty() {
            let mesh = self.mesh_for_bodies.as_ref().expect("only Box3D is given props");
            return drive(&mut Bodies::new(mesh, setup).expect("Box3D takes the props"));
        }
        assert!(feet.len() < 64, "Box3D's movers each take one bit of a 64-bit filter");
        assert!(crates.len() <= MAX_CRATES);
        let [count, crate_count] = [feet.len(), crates.len()].map(|count| count as u32);
        // SAFETY: the crates are as many as their count. The crowd borrows the level, so it is
        // freed first.
        let handle = unsafe {
            (self.calls.gather)(self.handle, &CHARACTER, count, crates.as_ptr(), crate_count)
        };
        let mut movers = Movers { level: self, handle, count: feet.len() };
        for (mover, &feet) in feet.iter().enumerate() {
            movers.place(mover, feet);
        }
        drive(&mut movers);
    }
}

impl Crowd for Movers<'_> {
    fn place(&mut self, mover: usize, feet: Point) {
        assert!(mover < self.count);
        // SAFETY: the crowd has that mover.
        unsafe { (self.level.calls.place)(self.handle, mover as u32, &feet.map(|x| x as f32)) }
    }

    fn step(&mut self, inputs: &[Input]) -> Duration {
        assert_eq!(inputs.len(), self.count);
        let start = Instant::now();
        // SAFETY: there is an input for each mover.
        unsafe { (self.level.calls.step)(self.handle, inputs.as_ptr()) };
        start.elapsed()
    }

    fn position(&self, mover: usize) -> Point {
        assert!(mover < self.count);
        let mut feet = [0.0; 3];
        // SAFETY: the crowd has that mover.
        unsafe { (self.level.calls.feet)(self.handle, mover as u32, &mut feet) };
        feet.map(f64::from)
    }

    fn clearance(&self) -> f32 {
        self.level.clearance
    }
}

impl Drop for Movers<'_> {
    fn drop(&mut self) {
        // SAFETY: this is the only owner of the handle.
        unsafe { (self.level.calls.disperse)(self.handle) }
    }
}

impl Drop for Level {
    fn drop(&mut self) {
        // SAFETY: this is the only owner of the handle, and no crowd borrows it.
        unsafe { (self.calls.unload)(self.handle) }
    }
}
