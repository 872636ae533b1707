//! Instances, triggers, platforms and props.

use bytemuck::{Pod, Zeroable, zeroed};

use super::blobs::jostle_blob;
use super::boundary::{
    Definition, Growing, Out, give, list, read_definition, slice, write_definition,
};
use super::models::{form, jostle_bone, jostle_quat};
use super::queries::{jostle_hit, jostle_ray};
use super::settings::{jostle_settings, layers};
use super::status::{jostle_status, status};
use super::world::jostle_world;
use super::{Real, c_raw, jostle_handle, jostle_real, jostle_shape, jostle_vec3, real};
use crate::math::METRE;
use crate::status::{borrowed, require};
use crate::world::parts::Instance;
use crate::{Error, Gap, Handle, Motion, Quat, Vec3};

/// The kind of a body that is a box about its origin.
pub const JOSTLE_BOX: u32 = 4;

/// The shape of an instance, prop or platform.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_body {
    /// Its kind is JOSTLE_BOX (the default), that of an upright shape, whose origin is its lowest
    /// point, or a model's form, such as JOSTLE_HULLS.
    pub shape: jostle_shape,
    /// How far a box reaches each way, from 0.001 to 1,024 (0.5).
    pub half: jostle_vec3,
}

impl jostle_body {
    const CUBE: Self = {
        let (shape, half) = (jostle_shape { kind: JOSTLE_BOX, ..zeroed() }, c_raw(METRE / 2));
        Self { shape, half: jostle_vec3 { x: half, y: half, z: half } }
    };
}

const UNTURNED: jostle_quat = jostle_quat { w: c_raw(METRE), ..zeroed() };

/// What both definitions start with.
#[repr(C)]
struct Placing {
    size: u32,
    body: jostle_body,
    position: Vec3<Real>,
    rotation: Quat<Real>,
}

same_places!(jostle_instance_def, Placing: size, body, position, rotation);
same_places!(jostle_prop_def, Placing: size, body, position, rotation);

/// Gives an instance what a definition starts with, once that is known to be long enough.
#[inline(never)]
unsafe fn take_body(
    instance: &mut Instance<'static>,
    def: *const Placing,
    model: *const jostle_blob,
) -> Result<(), Error> {
    // SAFETY: the caller's promise.
    let Placing { body, position, rotation, .. } = unsafe { borrow(def) }?;
    match form(body.shape.kind) {
        // SAFETY: the caller's promise.
        Ok(form) => instance.take_model(borrowed(&unsafe { jostle_blob::model(model) })?, form),
        Err(_) if body.shape.kind == JOSTLE_BOX => {
            instance.take_box(bytemuck::must_cast_ref::<_, Vec3<Real>>(&body.half))?
        }
        Err(_) => instance.take_upright(&body.shape.get()?)?,
    }
    instance.take_place(position, rotation)
}

/// Something that the game points to, as a type of the same layout that takes any bits.
#[inline(always)]
unsafe fn borrow<'t, T>(from: *const T) -> Result<&'t T, Error> {
    // SAFETY: the caller's promise.
    Ok(&unsafe { slice(from, 1) }?[0])
}

/// A solid instance, or a trigger.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_instance_def {
    /// Set by jostle_instance_def_default.
    pub size: u32,
    pub body: jostle_body,
    /// Where its origin is.
    pub position: jostle_vec3,
    pub rotation: jostle_quat,
    /// 1 if it stops nothing, and reports the movers that touch it (0).
    pub trigger: u32,
    /// 0 if it starts switched off (1).
    pub enabled: u32,
    /// The layers that it is on, 16 bits (1).
    pub layer: u32,
    /// The layers of the movers that it meets (0xffff).
    pub mask: u32,
    /// The material that hits and contacts report, unless they meet a model's triangle, 16 bits (0).
    pub material: u32,
    /// The game's own value, which comes back in hits and events (0).
    pub user: u32,
}

impl Growing for jostle_instance_def {
    const LEAST: usize = 80;
}

impl jostle_instance_def {
    const DEFAULT: Self = Self {
        body: jostle_body::CUBE,
        rotation: UNTURNED,
        enabled: 1,
        layer: 1,
        mask: 0xffff,
        ..zeroed()
    };
}

impl Definition for jostle_instance_def {
    fn defaults() -> Self {
        Self::DEFAULT
    }
}

#[inline(never)]
unsafe fn define(
    instance: &mut Instance<'static>,
    def: *const jostle_instance_def,
    model: *const jostle_blob,
) -> Result<(), Error> {
    // SAFETY: the caller's promise.
    let given = unsafe { read_definition(def) }?;
    instance.set_material(material(given.material)?);
    instance.make_static(
        given.trigger != 0,
        given.enabled != 0,
        [layers(given.layer)?, layers(given.mask)?],
        given.user,
    );
    // SAFETY: the caller's promise.
    unsafe { take_body(instance, def.cast(), model) }
}

/// A mover whose body can turn, or a platform.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_prop_def {
    /// Set by jostle_prop_def_default.
    pub size: u32,
    /// It lies within 256 of its origin.
    pub body: jostle_body,
    /// Where its origin is.
    pub position: jostle_vec3,
    pub rotation: jostle_quat,
    pub velocity: jostle_vec3,
    /// The material that hits and contacts report, unless they meet a model's triangle, 16 bits (0).
    pub material: u32,
}

impl Growing for jostle_prop_def {
    const LEAST: usize = 72;
}

impl jostle_prop_def {
    const DEFAULT: Self = Self { body: jostle_body::CUBE, rotation: UNTURNED, ..zeroed() };
}

impl Definition for jostle_prop_def {
    fn defaults() -> Self {
        Self::DEFAULT
    }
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

same_places!(jostle_gap, Gap<Real>: distance, normal);

impl jostle_gap {
    #[inline(always)]
    pub(super) unsafe fn give(to: *mut Self, size: u32, gap: &Gap<Real>) -> Result<(), Error> {
        // SAFETY: the caller's promise, and both types are the same four numbers.
        unsafe { give(to, size, &*core::ptr::from_ref(gap).cast()) }
    }
}

fn material(id: u32) -> Result<u16, Error> {
    id.try_into().map_err(|_| Error::OutOfRange)
}

#[inline(never)]
unsafe fn add_body(
    world: *mut jostle_world,
    def: *const jostle_prop_def,
    model: *const jostle_blob,
    settings: *const jostle_settings,
    (mover, is_platform): (*mut jostle_handle, bool),
) -> jostle_status {
    status(|| unsafe {
        let (world, mover, given) =
            (jostle_world::get_mut(world)?, Out::new(mover)?, read_definition(def)?);
        let (mut body, mut behaviour) = (Instance::EMPTY, jostle_settings::DEFAULT);
        behaviour.motion = Motion::Slide;
        body.set_material(material(given.material)?);
        let velocity = given.velocity.get();
        take_body(&mut body, def.cast(), model)?;
        jostle_settings::read(settings, &mut behaviour)?;
        mover.set(world.add_body(&mut body, &velocity, &behaviour, is_platform)?.to_bits());
        Ok(())
    })
}

/// Fills in the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_instance_def_default(
    def: *mut jostle_instance_def,
    size: u32,
) -> jostle_status {
    status(|| unsafe { write_definition(def, size, &jostle_instance_def::DEFAULT) })
}

/// Fills in the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_prop_def_default(
    def: *mut jostle_prop_def,
    size: u32,
) -> jostle_status {
    status(|| unsafe { write_definition(def, size, &jostle_prop_def::DEFAULT) })
}

/// Adds a solid instance or a trigger. `model` may be NULL unless the body is a model. A solid one
/// is JOSTLE_BLOCKED if it would be over a mover that it stops.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_add_instance(
    world: *mut jostle_world,
    def: *const jostle_instance_def,
    model: *const jostle_blob,
    instance: *mut jostle_handle,
) -> jostle_status {
    status(|| unsafe {
        let (world, out, mut instance) =
            (jostle_world::get_mut(world)?, Out::new(instance)?, Instance::EMPTY);
        define(&mut instance, def, model)?;
        out.set(world.add_static(&instance)?.to_bits());
        Ok(())
    })
}

/// Adds a mover whose body can turn. It can't be JOSTLE_TRIANGLES. `model` may be NULL unless the
/// body is a model. `settings` may be NULL, for the defaults with JOSTLE_SLIDE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_add_prop(
    world: *mut jostle_world,
    def: *const jostle_prop_def,
    model: *const jostle_blob,
    settings: *const jostle_settings,
    mover: *mut jostle_handle,
) -> jostle_status {
    unsafe { add_body(world, def, model, settings, (mover, false)) }
}

/// Adds a mover that nothing stops or pushes, and that carries and pushes other movers. Of its
/// settings only the layer, mask, ignore set and user value count. `model` and `settings` may be
/// NULL as for a prop. It is JOSTLE_BLOCKED if it would be over a mover that it stops.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_add_platform(
    world: *mut jostle_world,
    def: *const jostle_prop_def,
    model: *const jostle_blob,
    settings: *const jostle_settings,
    platform: *mut jostle_handle,
) -> jostle_status {
    unsafe { add_body(world, def, model, settings, (platform, true)) }
}

/// Sets where a platform goes in the next step, whatever its velocity. It carries and pushes movers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_move_platform(
    world: *mut jostle_world,
    platform: jostle_handle,
    position: *const jostle_vec3,
) -> jostle_status {
    status(|| unsafe {
        jostle_world::get_mut(world)?
            .move_platform(Handle::from_bits(platform), *borrow(position.cast())?)
    })
}

/// Sets the rotation that a prop or platform turns to in the next step. A prop goes only as far as
/// is clear. A hit model turns at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_set_rotation(
    world: *mut jostle_world,
    mover: jostle_handle,
    rotation: *const jostle_quat,
) -> jostle_status {
    status(|| unsafe {
        jostle_world::get_mut(world)?
            .set_rotation(Handle::from_bits(mover), *borrow(rotation.cast())?)
    })
}

/// Gives how an instance, prop, platform or hit model is turned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_get_rotation(
    world: *const jostle_world,
    handle: jostle_handle,
    rotation: *mut jostle_quat,
) -> jostle_status {
    status(|| unsafe {
        Out::new(rotation)?
            .set(jostle_quat::new(jostle_world::get(world)?.rotation(Handle::from_bits(handle))?));
        Ok(())
    })
}

/// Gives an upright mover a model, in a form, that rays and sweeps meet in place of its shape. Its
/// origin is at the mover's lowest point. A `form` of 0 takes it away, and `model` may then be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_set_hit_model(
    world: *mut jostle_world,
    mover: jostle_handle,
    model: *const jostle_blob,
    form: u32,
) -> jostle_status {
    status(|| unsafe {
        let model =
            if form == 0 { None } else { Some((jostle_blob::model(model)?, self::form(form)?)) };
        jostle_world::get_mut(world)?.set_hit_model(Handle::from_bits(mover), model)
    })
}

/// Copies a pose, a transform for each bone in the skin's order, to a skinned model that is in the
/// form of spheres or triangles. A prop goes only as far toward it as is clear: `whole` is 1 if it
/// went all the way. The first pose takes its joints from the world's memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_set_pose(
    world: *mut jostle_world,
    handle: jostle_handle,
    pose: *const jostle_bone,
    bones: u32,
    whole: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        Out::new(whole)?.set(
            jostle_world::get_mut(world)?
                .set_pose(Handle::from_bits(handle), jostle_bone::pose(pose, bones)?)?
                .into(),
        );
        Ok(())
    })
}

/// Gives the three corners of the model's triangle that a hit names, as it is placed and posed now.
/// It is JOSTLE_WRONG_KIND if the hit names none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_hit_triangle(
    world: *const jostle_world,
    hit: *const jostle_hit,
    corners: *mut jostle_vec3,
) -> jostle_status {
    status(|| unsafe {
        let world = jostle_world::get(world)?;
        require(!corners.is_null(), Error::NullPointer)?;
        let write = |index, corner| corners.add(index).write_unaligned(jostle_vec3::new(corner));
        world.hit_corners(&jostle_hit::get(hit)?, write).ok_or(Error::WrongKind)
    })
}

/// Adds an instance for each trigger that is baked in a level and is not in the world yet, with the
/// trigger's id as its user value, and gives how many that is. They are removed with the level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_add_triggers(
    world: *mut jostle_world,
    level: jostle_handle,
    count: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        Out::new(count)?
            .set(jostle_world::get_mut(world)?.add_triggers(Handle::from_bits(level))? as u32);
        Ok(())
    })
}

/// Writes up to `capacity` of the triggers with that id that were added from a level, and gives how
/// many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_find_triggers(
    world: *const jostle_world,
    level: jostle_handle,
    id: u32,
    triggers: *mut jostle_handle,
    capacity: u32,
    count: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        list(
            jostle_world::get(world)?.find_triggers(Handle::from_bits(level), id)?,
            triggers,
            capacity,
            count,
        )
    })
}

/// Writes up to `capacity` of the movers that are in a trigger, and gives how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_touching(
    world: *const jostle_world,
    trigger: jostle_handle,
    movers: *mut jostle_handle,
    capacity: u32,
    count: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        list(
            jostle_world::get(world)?.touching(Handle::from_bits(trigger))?,
            movers,
            capacity,
            count,
        )
    })
}

/// Gives the number of the room of a level that a point is in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_room(
    world: *const jostle_world,
    level: jostle_handle,
    point: *const jostle_vec3,
    room: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        Out::new(room)?
            .set(jostle_world::get(world)?.room(Handle::from_bits(level), *borrow(point.cast())?)?);
        Ok(())
    })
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
        let (mut first, mut second) = (Instance::EMPTY, Instance::EMPTY);
        define(&mut first, a, a_model)?;
        define(&mut second, b, b_model)?;
        let mut found = Gap { distance: real(reach), normal: Vec3::ZERO };
        first.narrow(&second, &mut found)?;
        jostle_gap::give(gap, size, &found)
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
        let mut instance = Instance::EMPTY;
        define(&mut instance, def, model)?;
        jostle_hit::answer(hit, size, &instance.ray(jostle_ray::get(ray)?))
    })
}
