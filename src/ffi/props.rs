//! Instances, triggers, platforms and props.

use bytemuck::{Pod, Zeroable};

use super::blobs::jostle_blob;
use super::boundary::{
    Array, Definition, Growing, Out, read, read_definition, read_or_default, write_definition,
};
use super::models::{form, jostle_bone, jostle_quat};
use super::movers::{jostle_settings, layers};
use super::queries::jostle_hit;
use super::status::{jostle_status, status};
use super::world::jostle_world;
use super::{Real, jostle_handle, jostle_shape, jostle_vec3};
use crate::{Body, Error, Handle, InstanceDef, PropDef};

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
    fn unit_box() -> Self {
        let half = jostle_vec3::new(crate::Vec3::splat(crate::math::Real::from_raw(
            crate::math::METRE / 2,
        )));
        Self { shape: jostle_shape { kind: JOSTLE_BOX, ..Zeroable::zeroed() }, half }
    }

    unsafe fn get(&self, model: *const jostle_blob) -> Result<Body<'static, Real>, Error> {
        Ok(match form(self.shape.kind) {
            // SAFETY: the caller's promise.
            Ok(form) => Body::Model(unsafe { jostle_blob::model(model) }?, form),
            Err(_) if self.shape.kind == JOSTLE_BOX => Body::Box { half: self.half.get() },
            Err(_) => Body::Upright(self.shape.get()?),
        })
    }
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

impl Definition for jostle_instance_def {
    fn defaults() -> Self {
        let def = InstanceDef::<Real>::default();
        let (body, rotation) = (jostle_body::unit_box(), jostle_quat::new(def.rotation));
        Self {
            body,
            rotation,
            enabled: def.enabled.into(),
            layer: def.layer.into(),
            mask: def.mask.into(),
            ..Self::zeroed()
        }
    }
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

impl Definition for jostle_prop_def {
    fn defaults() -> Self {
        Self {
            body: jostle_body::unit_box(),
            rotation: jostle_quat::new(crate::Quat::default()),
            ..Self::zeroed()
        }
    }
}

fn material(id: u32) -> Result<u16, Error> {
    id.try_into().map_err(|_| Error::OutOfRange)
}

unsafe fn prop(
    def: *const jostle_prop_def,
    model: *const jostle_blob,
    settings: *const jostle_settings,
) -> Result<PropDef<'static, Real>, Error> {
    // SAFETY: the caller's promise.
    unsafe {
        let def = read_definition(def)?;
        let mut prop = PropDef::new(def.body.get(model)?, def.position.get());
        (prop.rotation, prop.velocity, prop.material) =
            (def.rotation.get(), def.velocity.get(), material(def.material)?);
        if !settings.is_null() {
            prop.settings = read_or_default(settings)?.get()?;
        }
        Ok(prop)
    }
}

/// Writes up to `capacity` handles, and gives how many there are.
pub(super) unsafe fn list(
    all: impl Iterator<Item = Handle>,
    handles: *mut jostle_handle,
    capacity: u32,
    count: *mut u32,
) -> Result<(), Error> {
    // SAFETY: the caller's promise.
    let (mut list, count) = unsafe { (Array::new(handles, capacity, 4)?, Out::new(count)?) };
    let mut index = 0;
    for handle in all {
        list.set(index, &handle.to_bits());
        index += 1;
    }
    count.set(index as u32);
    Ok(())
}

/// Fills in the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_instance_def_default(
    def: *mut jostle_instance_def,
    size: u32,
) -> jostle_status {
    status(|| unsafe { write_definition(def, size, &Definition::defaults()) })
}

/// Fills in the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_prop_def_default(
    def: *mut jostle_prop_def,
    size: u32,
) -> jostle_status {
    status(|| unsafe { write_definition(def, size, &Definition::defaults()) })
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
        let def = read_definition(def)?;
        let def = InstanceDef {
            body: def.body.get(model)?,
            position: def.position.get(),
            rotation: def.rotation.get(),
            trigger: def.trigger != 0,
            enabled: def.enabled != 0,
            layer: layers(def.layer)?,
            mask: layers(def.mask)?,
            material: material(def.material)?,
            user: def.user,
        };
        Out::new(instance)?.set(jostle_world::get_mut(world)?.add_instance(&def)?.to_bits());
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
    status(|| unsafe {
        Out::new(mover)?
            .set(jostle_world::get_mut(world)?.add_prop(&prop(def, model, settings)?)?.to_bits());
        Ok(())
    })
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
    status(|| unsafe {
        Out::new(platform)?.set(
            jostle_world::get_mut(world)?.add_platform(&prop(def, model, settings)?)?.to_bits(),
        );
        Ok(())
    })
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
            .move_platform(Handle::from_bits(platform), read(position)?.get())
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
        jostle_world::get_mut(world)?.set_rotation(Handle::from_bits(mover), read(rotation)?.get())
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
        let (out, world) =
            (Out::new(corners.cast::<[jostle_vec3; 3]>())?, jostle_world::get(world)?);
        out.set(
            world
                .hit_triangle(&jostle_hit::get(hit)?)
                .ok_or(Error::WrongKind)?
                .map(jostle_vec3::new),
        );
        Ok(())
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
            .set(jostle_world::get(world)?.room(Handle::from_bits(level), read(point)?.get())?);
        Ok(())
    })
}
