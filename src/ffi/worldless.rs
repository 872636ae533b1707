//! Tests that need no world. Those of bodies take any pair of shapes, at rest. Those of placed
//! models take poses, and run the stages.

use bytemuck::{Pod, Zeroable};

use super::blobs::jostle_blob;
use super::bodies::jostle_instance_def;
use super::boundary::{Growing, Out, give, read, read_definition};
use super::hits::{jostle_hit, jostle_ray};
use super::models::{form, jostle_bone, jostle_quat};
use super::stages::{JOSTLE_STAGE_ELLIPSOIDS, JOSTLE_STAGE_VERTICES};
use super::status::{jostle_status, status};
use super::{Real, c_real, jostle_real, jostle_vec3, real};
use crate::model::{self, Form, Placed, Stages, Verdict};
use crate::status::require;
use crate::{Error, Gap, Vec3};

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

/// How far apart two bodies are, at their nearest or deepest pair of pieces.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_gap {
    /// Along the normal. If they overlap it is the depth, made negative.
    pub distance: jostle_real,
    /// Points from the second toward the first.
    pub normal: jostle_vec3,
}

impl Growing for jostle_gap {
    const LEAST: usize = 16;
}

impl jostle_gap {
    fn new(Gap { distance, normal }: Gap<Real>) -> Self {
        Self { distance: c_real(distance), normal: jostle_vec3::new(normal) }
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

unsafe fn placed(given: *const jostle_placed) -> Result<Placed<'static, Real>, Error> {
    // SAFETY: the caller's promise.
    unsafe {
        let given = read(given)?;
        let (model, form) = (jostle_blob::model(given.model)?, form(given.form)?);
        let pose = jostle_bone::pose(given.pose, given.bones)?;
        Ok(Placed { pose, ..Placed::new(model, form, given.position.get(), given.rotation.get())? })
    }
}

/// Gives the gap between two bodies, with no world. If it is not under `reach`, which is up to 128,
/// its distance is `reach` and its normal is zero. Of the definitions only the bodies, positions and
/// rotations count, and a model may be NULL unless its body is one. `size` is `sizeof *gap`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_bodies_gap(
    a: *const jostle_instance_def,
    a_model: *const jostle_blob,
    b: *const jostle_instance_def,
    b_model: *const jostle_blob,
    reach: jostle_real,
    gap: *mut jostle_gap,
    size: u32,
) -> jostle_status {
    status(|| unsafe {
        let (a, b) = (read_definition(a)?.get(a_model)?, read_definition(b)?.get(b_model)?);
        let none = Gap { distance: real(reach), normal: Vec3::ZERO };
        give(gap, size, &jostle_gap::new(a.gap(&b, real(reach))?.unwrap_or(none)))
    })
}

/// Gives where a ray first meets a body, with no world. The handle is JOSTLE_NONE for a hit, and zero
/// for a miss. `model` may be NULL unless the body is a model. `size` is `sizeof *hit`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_body_ray(
    def: *const jostle_instance_def,
    model: *const jostle_blob,
    ray: *const jostle_ray,
    hit: *mut jostle_hit,
    size: u32,
) -> jostle_status {
    status(|| unsafe {
        jostle_hit::answer(hit, size, read_definition(def)?.get(model)?.ray(&read(ray)?.get())?)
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
        inside.set(placed(model)?.contains(point)?.into());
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
        overlap
            .set(model::overlap(&placed(a)?, &placed(b)?, Stages::from_bits(stages), None).into());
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
        let contact = model::contact(&placed(a)?, &placed(b)?, Stages::from_bits(stages), None);
        let found = contact
            .map(|it| jostle_gap::new(Gap { distance: -it.depth, normal: Vec3::ZERO - it.normal }));
        give(gap, size, &found.unwrap_or_else(Zeroable::zeroed))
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
        let [a, b] = &mut [placed(a)?, placed(b)?];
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
