//! Adding, moving and posing instances, platforms, props and hit models.

use super::blobs::jostle_blob;
use super::bodies::{jostle_instance_def, jostle_prop_def};
use super::boundary::{Out, read, read_definition};
use super::hits::jostle_hit;
use super::models::{form, jostle_bone, jostle_quat};
use super::settings::jostle_settings;
use super::status::{jostle_status, status};
use super::world::jostle_world;
use super::{jostle_handle, jostle_vec3};
use crate::{Error, Handle};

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
        let (world, instance) = (jostle_world::get_mut(world)?, Out::new(instance)?);
        instance.set(world.add_instance(&read_definition(def)?.get(model)?)?.to_bits());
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
        let (world, mover) = (jostle_world::get_mut(world)?, Out::new(mover)?);
        mover.set(world.add_prop(&read_definition(def)?.get(model, settings)?)?.to_bits());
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
        let (world, platform) = (jostle_world::get_mut(world)?, Out::new(platform)?);
        platform.set(world.add_platform(&read_definition(def)?.get(model, settings)?)?.to_bits());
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

/// Sets where a solid instance or a trigger goes in the next step, and the rotation that it turns to, which
/// may be NULL for none. A solid one carries and pushes movers: it counts as a platform while it moves, and
/// until whoever it crushed is clear. A trigger touches whoever it passes over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_move_instance(
    world: *mut jostle_world,
    instance: jostle_handle,
    position: *const jostle_vec3,
    rotation: *const jostle_quat,
) -> jostle_status {
    status(|| unsafe {
        let rotation = read(rotation).ok().map(jostle_quat::get);
        jostle_world::get_mut(world)?.move_instance(
            Handle::from_bits(instance),
            read(position)?.get(),
            rotation,
        )
    })
}

/// Gives where an instance's origin is, or a mover's position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_get_position(
    world: *const jostle_world,
    handle: jostle_handle,
    position: *mut jostle_vec3,
) -> jostle_status {
    status(|| unsafe {
        Out::new(position)?
            .set(jostle_vec3::new(jostle_world::get(world)?.position(Handle::from_bits(handle))?));
        Ok(())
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
        let (world, corners) =
            (jostle_world::get(world)?, Out::new(corners.cast::<[jostle_vec3; 3]>())?);
        corners.set(
            world.hit_triangle(&read(hit)?.get()).ok_or(Error::WrongKind)?.map(jostle_vec3::new),
        );
        Ok(())
    })
}
