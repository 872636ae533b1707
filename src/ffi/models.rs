//! Models, and tests of them that need no world.

use core::ffi::{c_char, c_void};

use bytemuck::{Pod, Zeroable};

use super::blobs::{jostle_blob, load};
use super::boundary::{Array, Growing, Out, read, slice};
use super::status::{jostle_status, status};
use super::world::jostle_world;
use super::{Real, c_real, jostle_real, jostle_vec3, real};
use crate::model::{self, Bone, Contact, Counters, Form, Placed, Stages, Verdict};
use crate::status::require;
use crate::{Error, Model, Quat};

/// A model's form: its small spheres, which follow its bones.
pub const JOSTLE_SPHERES: u32 = 5;
/// Its convex parts, which keep the rest pose.
pub const JOSTLE_HULLS: u32 = 6;
/// Its triangles, which follow its bones. They are a shell, with no inside.
pub const JOSTLE_TRIANGLES: u32 = 7;

/// A stage that runs before the exact test of two models: the rooms of a level, in a world.
pub const JOSTLE_STAGE_ROOMS: u32 = 1;
/// Their outer and inner ellipsoids.
pub const JOSTLE_STAGE_ELLIPSOIDS: u32 = 2;
/// The tree over each one's parts.
pub const JOSTLE_STAGE_TREE: u32 = 4;
/// The nested layers around each part.
pub const JOSTLE_STAGE_LAYERS: u32 = 8;
/// Vertices against planes.
pub const JOSTLE_STAGE_VERTICES: u32 = 16;
/// Every stage. None changes a result.
pub const JOSTLE_ALL_STAGES: u32 = 0xffff_ffff_u32;

/// What a stage can tell of two things: they don't overlap.
pub const JOSTLE_NOT: u32 = 0;
/// It takes a later stage to tell.
pub const JOSTLE_PERHAPS: u32 = 1;
/// They overlap.
pub const JOSTLE_CERTAINLY: u32 = 2;

same_codes! {
    JOSTLE_ALL_STAGES = u32::MAX,
    JOSTLE_NOT = Verdict::Not,
    JOSTLE_PERHAPS = Verdict::Perhaps,
    JOSTLE_CERTAINLY = Verdict::Certainly,
}

pub(super) fn form(kind: u32) -> Result<Form, Error> {
    match kind {
        JOSTLE_SPHERES => Ok(Form::Spheres),
        JOSTLE_HULLS => Ok(Form::Hulls),
        JOSTLE_TRIANGLES => Ok(Form::Triangles),
        _ => Err(Error::OutOfRange),
    }
}

fn stages(set: u32) -> Stages {
    Stages {
        rooms: set & JOSTLE_STAGE_ROOMS != 0,
        ellipsoids: set & JOSTLE_STAGE_ELLIPSOIDS != 0,
        tree: set & JOSTLE_STAGE_TREE != 0,
        layers: set & JOSTLE_STAGE_LAYERS != 0,
        vertices: set & JOSTLE_STAGE_VERTICES != 0,
    }
}

/// A rotation. It is brought to length one when it is read.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_quat {
    pub x: jostle_real,
    pub y: jostle_real,
    pub z: jostle_real,
    pub w: jostle_real,
}

impl jostle_quat {
    pub(super) fn new(Quat { x, y, z, w }: Quat<Real>) -> Self {
        bytemuck::must_cast([x, y, z, w])
    }

    pub(super) fn get(self) -> Quat<Real> {
        let [x, y, z, w] = bytemuck::must_cast(self);
        Quat { x, y, z, w }
    }
}

/// A joint's transform in its model's space.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct jostle_bone {
    /// Part i of a place becomes rows[i][0] x + rows[i][1] y + rows[i][2] z + rows[i][3].
    pub rows: [[jostle_real; 4]; 3],
}

impl jostle_bone {
    pub(super) unsafe fn pose<'p>(
        pose: *const Self,
        bones: u32,
    ) -> Result<&'p [Bone<Real>], Error> {
        const { assert!(size_of::<Self>() == size_of::<Bone<Real>>()) };
        // SAFETY: the caller's promise, and both types are twelve numbers that take any bits.
        unsafe { slice(pose.cast(), bones) }
    }
}

/// A model in a form and a place, to test without a world.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct jostle_placed {
    pub model: *const jostle_blob,
    /// Its pose, which may be NULL if `bones` is 0.
    pub pose: *const jostle_bone,
    pub bones: u32,
    /// JOSTLE_SPHERES, JOSTLE_HULLS or JOSTLE_TRIANGLES.
    pub form: u32,
    pub position: jostle_vec3,
    pub rotation: jostle_quat,
}

#[inline(never)]
unsafe fn placed(given: *const jostle_placed) -> Result<Placed<'static, Real>, Error> {
    // SAFETY: the caller's promise.
    unsafe {
        let given = read(given)?;
        let placed = Placed::new(
            jostle_blob::model(given.model)?,
            form(given.form)?,
            given.position.get(),
            given.rotation.get(),
        )?;
        Ok(placed.posed(jostle_bone::pose(given.pose, given.bones)?))
    }
}

/// How two things overlap.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_penetration {
    /// The shortest push that parts their deepest pieces, or 0 if they don't overlap.
    pub depth: jostle_real,
    /// The way to push the second.
    pub normal: jostle_vec3,
}

impl Growing for jostle_penetration {
    const LEAST: usize = 16;
}

impl jostle_penetration {
    fn new(contact: Option<Contact<Real>>) -> Self {
        contact.map_or(Self::zeroed(), |contact| Self {
            depth: c_real(contact.depth),
            normal: jostle_vec3::new(contact.normal),
        })
    }
}

/// How many pairs each stage has settled. The counts wrap.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_counters {
    pub rooms: u32,
    pub ellipsoids: u32,
    pub tree: u32,
    pub layers: u32,
    pub vertices: u32,
    /// The pairs of pieces that came to the exact test.
    pub exact: u32,
}

impl Growing for jostle_counters {
    const LEAST: usize = 24;
}

/// Loads a model and verifies all of it. The bytes must start at a multiple of 4.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_load_model(
    bytes: *const c_void,
    length: u32,
    model: *mut jostle_blob,
) -> jostle_status {
    unsafe { load(bytes, length, model, |bytes| Ok(Model::load(bytes)?.id())) }
}

/// Gives how many convex parts and bones a model has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_model_counts(
    model: *const jostle_blob,
    parts: *mut u32,
    bones: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        let (parts, bones, model) =
            (Out::new(parts)?, Out::new(bones)?, jostle_blob::model(model)?);
        parts.set(model.part_count() as u32);
        bones.set(model.bone_count() as u32);
        Ok(())
    })
}

/// Gives a bone's name, which lies in the blob, and its length in bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_bone_name(
    model: *const jostle_blob,
    bone: u32,
    name: *mut *const c_char,
    length: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        let (start, length) = (Out::new(name)?, Out::new(length)?);
        let name = jostle_blob::model(model)?.bone_name(bone as usize).ok_or(Error::OutOfRange)?;
        start.set(name.as_ptr().cast());
        length.set(name.len() as u32);
        Ok(())
    })
}

/// Gives 1 if a point is within a model's parts or spheres.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_model_contains(
    model: *const jostle_placed,
    point: *const jostle_vec3,
    inside: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        Out::new(inside)?.set(placed(model)?.contains(read(point)?.get())?.into());
        Ok(())
    })
}

/// Gives 1 if two models overlap. `stages` is JOSTLE_ALL_STAGES, or those that are to run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_models_overlap(
    a: *const jostle_placed,
    b: *const jostle_placed,
    stages: u32,
    overlap: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        Out::new(overlap)?
            .set(model::overlap(&placed(a)?, &placed(b)?, self::stages(stages), None).into());
        Ok(())
    })
}

/// Gives how two models overlap. `size` is `sizeof *penetration`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_models_contact(
    a: *const jostle_placed,
    b: *const jostle_placed,
    stages: u32,
    penetration: *mut jostle_penetration,
    size: u32,
) -> jostle_status {
    status(|| unsafe {
        let mut out = Array::new(penetration, 1, size)?;
        out.set(
            0,
            &jostle_penetration::new(model::contact(
                &placed(a)?,
                &placed(b)?,
                self::stages(stages),
                None,
            )),
        );
        Ok(())
    })
}

/// Gives how a sphere of radius up to 1,024 overlaps a model.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_model_sphere_contact(
    model: *const jostle_placed,
    centre: *const jostle_vec3,
    radius: jostle_real,
    penetration: *mut jostle_penetration,
    size: u32,
) -> jostle_status {
    status(|| unsafe {
        let mut out = Array::new(penetration, 1, size)?;
        out.set(
            0,
            &jostle_penetration::new(model::sphere_contact(
                &placed(model)?,
                read(centre)?.get(),
                real(radius),
            )?),
        );
        Ok(())
    })
}

/// Gives what one stage alone can tell of a part of each of two models: JOSTLE_NOT, JOSTLE_PERHAPS
/// or JOSTLE_CERTAINLY. The ellipsoids tell of the whole models.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_models_stage(
    a: *const jostle_placed,
    a_part: u32,
    b: *const jostle_placed,
    b_part: u32,
    stage: u32,
    verdict: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        let (a, b, parts) = (&placed(a)?, &placed(b)?, [a_part as usize, b_part as usize]);
        require(
            parts[0] < a.model.part_count() && parts[1] < b.model.part_count(),
            Error::OutOfRange,
        )?;
        Out::new(verdict)?.set(match stage {
            JOSTLE_STAGE_ELLIPSOIDS => model::ellipsoids(a, b),
            JOSTLE_STAGE_LAYERS => model::layers(a, b, parts),
            JOSTLE_STAGE_VERTICES => model::vertices(a, b, parts),
            JOSTLE_STAGE_TREE => {
                let [near_a, near_b] = model::near_parts(a, b);
                if near_a.wrapping_shr(a_part) & near_b.wrapping_shr(b_part) & 1 == 0 {
                    Verdict::Not
                } else {
                    Verdict::Perhaps
                }
            }
            _ => return Err(Error::OutOfRange),
        } as u32);
        Ok(())
    })
}

/// Chooses which stages run before the exact test of two movers that are models.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_set_stages(world: *mut jostle_world, stages: u32) -> jostle_status {
    status(|| unsafe {
        jostle_world::get_mut(world).map(|world| world.set_stages(self::stages(stages)))
    })
}

/// Gives how many pairs each stage has settled since the world was made. `size` is `sizeof *counters`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_get_counters(
    world: *const jostle_world,
    counters: *mut jostle_counters,
    size: u32,
) -> jostle_status {
    status(|| unsafe {
        let Counters { rooms, ellipsoids, tree, layers, vertices, exact } =
            jostle_world::get(world)?.counters();
        Array::new(counters, 1, size)?
            .set(0, &jostle_counters { rooms, ellipsoids, tree, layers, vertices, exact });
        Ok(())
    })
}
