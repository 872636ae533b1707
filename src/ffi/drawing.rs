//! What a game draws: decals, and lines for debugging.

use core::ffi::c_void;

use bytemuck::{Pod, Zeroable};

use super::boundary::{Array, Definition, Growing, Out, read, read_definition, write_definition};
use super::hits::jostle_hit;
use super::settings::layers;
use super::status::{jostle_status, status};
use super::world::jostle_world;
use super::{Real, c_real, jostle_handle, jostle_real, jostle_vec3, real};
use crate::math::{Arithmetic, WORLD_LIMIT};
use crate::status::require;
use crate::{Decal, DecalVertex, Error, Handle, Hit, Lines, Vec3};

/// A kind of line: the outlines of movers, instances and triggers.
pub const JOSTLE_DRAW_SHAPES: u32 = 1;
/// The edges of levels' triangles.
pub const JOSTLE_DRAW_TRIANGLES: u32 = 2;
/// The lines of levels' grids.
pub const JOSTLE_DRAW_CELLS: u32 = 4;
/// A cross where each mover met the ground, a wall or a ceiling.
pub const JOSTLE_DRAW_CONTACTS: u32 = 8;
/// The normal at each of those.
pub const JOSTLE_DRAW_NORMALS: u32 = 16;

same_codes! {
    JOSTLE_DRAW_SHAPES = Lines::SHAPES.bits(),
    JOSTLE_DRAW_TRIANGLES = Lines::TRIANGLES.bits(),
    JOSTLE_DRAW_CELLS = Lines::CELLS.bits(),
    JOSTLE_DRAW_CONTACTS = Lines::CONTACTS.bits(),
    JOSTLE_DRAW_NORMALS = Lines::NORMALS.bits(),
}

/// A mark to project onto one level, instance or mover.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_decal_def {
    /// Set by jostle_decal_def_default.
    pub size: u32,
    /// What it is put on: a level, or anything whose body or hit model is a model or a box.
    pub target: jostle_handle,
    /// Its middle.
    pub centre: jostle_vec3,
    /// Points out of the surface. It is projected the other way.
    pub normal: jostle_vec3,
    /// Roughly where the top of its texture is (+Y).
    pub up: jostle_vec3,
    /// From 0.001 to 128.
    pub width: jostle_real,
    pub height: jostle_real,
    /// How far it reaches in front of its middle, and behind (half its size).
    pub depth: jostle_real,
    /// 1 if it goes on the fronts of triangles, and 0 for their backs.
    pub front: u32,
    /// The layers of the surfaces that take it (0xffff).
    pub mask: u32,
    /// 1 if it first goes to the nearest of a model's triangles, and turns to face that. It does for a hit
    /// on a sphere or a convex part, since those lie around the skin and not on it.
    pub onto_skin: u32,
}

impl Growing for jostle_decal_def {
    const LEAST: usize = 64;
}

impl Definition for jostle_decal_def {
    fn defaults() -> Self {
        Self::new(&Decal::at(&Hit::default(), Real::default()))
    }
}

impl jostle_decal_def {
    fn new(decal: &Decal<Real>) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            target: decal.target.to_bits(),
            centre: jostle_vec3::new(decal.centre),
            normal: jostle_vec3::new(decal.normal),
            up: jostle_vec3::new(decal.up),
            width: c_real(decal.width),
            height: c_real(decal.height),
            depth: c_real(decal.depth),
            front: decal.front.into(),
            mask: decal.mask.into(),
            onto_skin: decal.onto_skin.into(),
        }
    }

    fn get(&self) -> Result<Decal<Real>, Error> {
        Ok(Decal {
            target: Handle::from_bits(self.target),
            centre: self.centre.get(),
            normal: self.normal.get(),
            up: self.up.get(),
            width: real(self.width),
            height: real(self.height),
            depth: real(self.depth),
            front: self.front != 0,
            mask: layers(self.mask)?,
            onto_skin: self.onto_skin != 0,
        })
    }
}

/// A corner of one of a decal's triangles. Each three run anticlockwise, seen from its front.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_decal_vertex {
    /// Where it is, on the surface itself.
    pub position: jostle_vec3,
    /// Its texture coordinates, from 0 to 1: to the right, and upward.
    pub uv: [jostle_real; 2],
    /// The index of the source triangle that it lies on, or JOSTLE_NONE on a box.
    pub triangle: u32,
    /// The weight of each of that triangle's corners, so that the game can skin it.
    pub weights: [jostle_real; 3],
}

impl jostle_decal_vertex {
    fn new(&DecalVertex { position, uv, triangle, weights }: &DecalVertex<Real>) -> Self {
        Self {
            position: jostle_vec3::new(position),
            uv: uv.map(c_real),
            triangle,
            weights: weights.map(c_real),
        }
    }
}

impl Growing for jostle_decal_vertex {
    const LEAST: usize = 36;
}

/// Fills in a square mark `width` across where a hit is, on the side that was hit. `size` is
/// `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_decal_def_default(
    def: *mut jostle_decal_def,
    size: u32,
    hit: *const jostle_hit,
    width: jostle_real,
) -> jostle_status {
    status(|| unsafe {
        require(real(width).is_within(WORLD_LIMIT), Error::OutOfRange)?;
        write_definition(
            def,
            size,
            &jostle_decal_def::new(&Decal::at(&read(hit)?.get(), real(width))),
        )
    })
}

/// Writes a decal's triangles, three vertices each, and gives how many vertices it has in all. If
/// that is over `capacity`, whole triangles were left out. `stride` is `sizeof *vertices`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_decal(
    world: *const jostle_world,
    def: *const jostle_decal_def,
    vertices: *mut jostle_decal_vertex,
    capacity: u32,
    stride: u32,
    count: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        let (world, count) = (jostle_world::get(world)?, Out::new(count)?);
        let mut vertices = Array::new(vertices, capacity / 3 * 3, stride)?;
        let take = &mut |index, vertex: &_| vertices.set(index, &jostle_decal_vertex::new(vertex));
        count.set(world.queries().each_decal_vertex(&read_definition(def)?.get()?, take)? as u32);
        Ok(())
    })
}

/// Handed a line: its kind, and its two ends. It must not change the world.
pub type jostle_line_fn = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        kind: u32,
        from: *const jostle_vec3,
        to: *const jostle_vec3,
    ),
>;

/// Hands `line` each line of the given kinds, for all that is within `reach` of a place along each
/// axis. `reach` is up to 128.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_draw(
    world: *const jostle_world,
    kinds: u32,
    centre: *const jostle_vec3,
    reach: jostle_real,
    line: jostle_line_fn,
    context: *mut c_void,
) -> jostle_status {
    status(|| unsafe {
        let (world, line) = (jostle_world::get(world)?, line.ok_or(Error::NullPointer)?);
        let hand = &mut move |kind: Lines, from: Vec3<Real>, to: Vec3<Real>| {
            line(context, kind.bits(), &jostle_vec3::new(from), &jostle_vec3::new(to))
        };
        world.draw(Lines::from_bits_retain(kinds), read(centre)?.get(), real(reach), hand)
    })
}
