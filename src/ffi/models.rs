//! Models, and tests of them that need no world.

use core::ffi::{c_char, c_void};
use core::mem::MaybeUninit;

use bytemuck::{Pod, Zeroable};

use super::blobs::{jostle_blob, load};
use super::boundary::{Growing, Out, give, read, slice};
use super::props::jostle_gap;
use super::status::{jostle_status, status};
use super::world::jostle_world;
use super::{Real, jostle_real, jostle_vec3};
use crate::math::Arithmetic;
use crate::model::{self, Bone, Counters, DEPTH, Form, Placed, Stages, Test, Verdict};
use crate::status::{borrowed, require};
use crate::{Error, Gap, Model, Quat};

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
    JOSTLE_NOT = Verdict::Not,
    JOSTLE_PERHAPS = Verdict::Perhaps,
    JOSTLE_CERTAINLY = Verdict::Certainly,
}

const _: () = {
    let all = JOSTLE_ALL_STAGES;
    assert!(all == u32::MAX && !Stages::from_bits(all - JOSTLE_STAGE_ROOMS).rooms);
    assert!(!Stages::from_bits(all - JOSTLE_STAGE_ELLIPSOIDS).ellipsoids);
    assert!(!Stages::from_bits(all - JOSTLE_STAGE_TREE).tree);
    assert!(!Stages::from_bits(all - JOSTLE_STAGE_LAYERS).layers);
    assert!(!Stages::from_bits(all - JOSTLE_STAGE_VERTICES).vertices);
};

pub(super) fn form(kind: u32) -> Result<Form, Error> {
    match kind {
        JOSTLE_SPHERES => Ok(Form::Spheres),
        JOSTLE_HULLS => Ok(Form::Hulls),
        JOSTLE_TRIANGLES => Ok(Form::Triangles),
        _ => Err(Error::OutOfRange),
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

/// Makes a model where it is to be used, which spares a copy.
#[inline(never)]
unsafe fn placed(
    given: *const jostle_placed,
    room: &mut MaybeUninit<Placed<'static, Real>>,
) -> Result<(), Error> {
    // SAFETY: the caller's promise, and both kinds of quaternion are four numbers.
    unsafe {
        let given = &read(given)?;
        let placed = room.write(Placed::unplaced(
            *borrowed(&jostle_blob::model(given.model))?,
            form(given.form)?,
            jostle_bone::pose(given.pose, given.bones)?,
        ));
        placed.put(bytemuck::must_cast_ref(&given.position), &*(&raw const given.rotation).cast())
    }
}

/// Puts the model that a pointer gives in the pointer's place.
macro_rules! placed {
    ($name:ident) => {
        let mut room = MaybeUninit::uninit();
        placed($name, &mut room)?;
        let $name = room.assume_init_mut();
    };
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

same_places!(jostle_counters, Counters: rooms, ellipsoids, tree, layers, vertices, exact);
const _: () = assert!(size_of::<jostle_counters>() == size_of::<Counters>());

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
    unsafe { load(bytes, length, model, |bytes| borrowed(&Model::load(bytes)).map(drop)) }
}

/// Gives how many convex parts and bones a model has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_model_counts(
    model: *const jostle_blob,
    parts: *mut u32,
    bones: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        let (parts, bones, model) = (Out::new(parts)?, Out::new(bones)?, jostle_blob::model(model));
        let model = borrowed(&model)?;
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
        let name = borrowed(&jostle_blob::model(model))?
            .bone_name(bone as usize)
            .ok_or(Error::OutOfRange)?;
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
        let (inside, point) = (Out::new(inside)?, read(point)?.get());
        placed!(model);
        inside.set(model.contains(point)?.into());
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
        let overlap = Out::new(overlap)?;
        placed!(a);
        placed!(b);
        overlap.set(model::overlap(a, b, Stages::from_bits(stages), None).into());
        Ok(())
    })
}

/// Gives the gap between the deepest pieces of two models. If they don't overlap it is all zeros, as
/// jostle_bodies_gap gives with no reach. `size` is `sizeof *gap`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_models_contact(
    a: *const jostle_placed,
    b: *const jostle_placed,
    stages: u32,
    gap: *mut jostle_gap,
    size: u32,
) -> jostle_status {
    status(|| unsafe {
        placed!(a);
        placed!(b);
        let mut test = Test::new(a, Stages::from_bits(stages).bits() | DEPTH, None);
        test.against_model(b);
        let (touch, zero) = (&test.deepest, Real::default());
        let normal = touch.normal.map(|part| zero - Real::from_unit(part));
        jostle_gap::give(gap, size, &Gap { distance: zero - touch.depth, normal })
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
        let verdict = Out::new(verdict)?;
        placed!(a);
        placed!(b);
        require(
            (a_part as usize) < a.model.part_count()
                && (b_part as usize) < b.model.part_count()
                && matches!(stage, JOSTLE_STAGE_ELLIPSOIDS..=JOSTLE_STAGE_VERTICES)
                && stage & (stage - 1) == 0,
            Error::OutOfRange,
        )?;
        (a.form, b.form) = (Form::Hulls, Form::Hulls);
        let parts = [1_u32.wrapping_shl(a_part), 1_u32.wrapping_shl(b_part)];
        verdict.set(model::stage(a, b, parts, stage) as u32);
        Ok(())
    })
}

/// Chooses which stages run before the exact test of two movers that are models.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_set_stages(world: *mut jostle_world, stages: u32) -> jostle_status {
    status(|| unsafe {
        jostle_world::get_mut(world).map(|world| world.set_stages(Stages::from_bits(stages)))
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
        let counted = jostle_world::get(world)?.counters();
        give(counters, size, &*(&raw const counted).cast())
    })
}
