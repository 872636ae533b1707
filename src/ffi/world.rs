//! Making a world in the game's memory, giving it levels, and stepping it.

use core::ffi::c_void;

use bytemuck::{Pod, Zeroable};

use super::arenas::{LIST_HEAD, PADDING, UNIT};
use super::blobs::jostle_blob;
use super::boundary::{Definition, Growing, Out, read, read_or_default, write_definition};
use super::status::{jostle_status, status};
use super::{Real, jostle_handle, jostle_real, jostle_vec3, real};
use crate::status::require;
use crate::world::Capacities;
use crate::world::DEFAULT_CACHE;
use crate::{Error, Handle, World};

/// The most movers in a world.
pub const JOSTLE_MAX_MOVERS: u32 = 32;
/// The most levels in a world.
pub const JOSTLE_MAX_LEVELS: u32 = 8;
/// The default capacities.
pub const JOSTLE_DEFAULT_EVENTS: u32 = 64;
pub const JOSTLE_DEFAULT_INSTANCES: u32 = 8;
pub const JOSTLE_DEFAULT_SCRATCH: u32 = 10;
/// The terms of JOSTLE_WORLD_SIZE_WITH. Any release may change or remove them. Those that count
/// pointers also make room for SIMD, which is only used where pointers have 64 bits.
pub const JOSTLE_INTERNAL_WORLD_BYTES: u32 = 116;
pub const JOSTLE_INTERNAL_WORLD_POINTERS: u32 = 89;
pub const JOSTLE_INTERNAL_EVENT_BYTES: u32 = 16;
pub const JOSTLE_INTERNAL_INSTANCE_BYTES: u32 = 158;
pub const JOSTLE_INTERNAL_INSTANCE_POINTERS: u32 = 5;
pub const JOSTLE_INTERNAL_SCRATCH_BYTES: u32 = 48;
pub const JOSTLE_INTERNAL_SCRATCH_POINTERS: u32 = 8;
pub const JOSTLE_INTERNAL_JOINT_BYTES: u32 = 48;
pub const JOSTLE_INTERNAL_MOVER_BYTES: u32 = 232;
pub const JOSTLE_INTERNAL_LIST_BYTES: u32 = 64;
pub const JOSTLE_INTERNAL_CACHE_BYTES: u32 = 56;
pub const JOSTLE_INTERNAL_CACHE_POINTERS: u32 = 7;

same_codes! {
    JOSTLE_MAX_MOVERS = crate::MAX_MOVERS,
    JOSTLE_MAX_LEVELS = crate::MAX_LEVELS,
}

const _: () = {
    const fn room(bytes: u32, pointers: u32) -> usize {
        bytes as usize + pointers as usize * size_of::<usize>()
    }
    assert!(HEAD + PADDING <= room(JOSTLE_INTERNAL_WORLD_BYTES, JOSTLE_INTERNAL_WORLD_POINTERS));
    assert!(UNIT.events <= room(JOSTLE_INTERNAL_EVENT_BYTES, 0));
    assert!(
        UNIT.instances <= room(JOSTLE_INTERNAL_INSTANCE_BYTES, JOSTLE_INTERNAL_INSTANCE_POINTERS)
    );
    assert!(UNIT.scratch <= room(JOSTLE_INTERNAL_SCRATCH_BYTES, JOSTLE_INTERNAL_SCRATCH_POINTERS));
    assert!(UNIT.joints <= room(JOSTLE_INTERNAL_JOINT_BYTES, 0));
    assert!(UNIT.movers <= room(JOSTLE_INTERNAL_MOVER_BYTES, 0));
    assert!(LIST_HEAD <= room(JOSTLE_INTERNAL_LIST_BYTES, 0));
    assert!(UNIT.cache <= room(JOSTLE_INTERNAL_CACHE_BYTES, JOSTLE_INTERNAL_CACHE_POINTERS));
};

/// The bytes before a world's arenas.
const HEAD: usize = size_of::<jostle_world>().next_multiple_of(8);

/// A world. It lies at the start of the memory that it was given, which must not be moved or copied.
pub struct jostle_world {
    /// Its own address, which memory that was never made a world, or was moved, won't have.
    this: *const jostle_world,
    world: World<'static, Real>,
}

impl jostle_world {
    pub(super) unsafe fn get<'w>(world: *const Self) -> Result<&'w World<'static, Real>, Error> {
        // SAFETY: the caller's promise, for what has been shown to be a world.
        unsafe {
            Self::check(world)?;
            Ok(&(*world).world)
        }
    }

    pub(super) unsafe fn get_mut<'w>(
        world: *mut Self,
    ) -> Result<&'w mut World<'static, Real>, Error> {
        // SAFETY: as above, and the game makes no other call on a world while one changes it.
        unsafe {
            Self::check(world)?;
            Ok(&mut (*world).world)
        }
    }

    unsafe fn check(world: *const Self) -> Result<(), Error> {
        require(!world.is_null(), Error::NullPointer)?;
        require(world.is_aligned(), Error::Misaligned)?;
        // SAFETY: the caller's promise. Only `this` is read until it has shown the rest to be a world.
        require(unsafe { (&raw const (*world).this).read() } == world, Error::WrongKind)
    }
}

/// The capacities of a world.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct jostle_world_def {
    /// Set by jostle_world_def_default.
    pub size: u32,
    /// The most events in a step, up to 65,536.
    pub events: u32,
    /// One for each instance, trigger and platform, and for each box or model on a mover, up to 16,383.
    pub instances: u32,
    /// The triangles that a mover can weigh at once, from 4 to 255. Fewer makes dense places slower.
    /// Two worlds give the same bits only if they have the same scratch.
    pub scratch: u32,
    /// The joints of all the poses of animated models, up to 65,535 (0).
    pub joints: u32,
    /// The most movers, up to 32. Zero stands for 32.
    pub movers: u32,
    /// The triangles near each mover that are kept ready from step to step, up to 255. It makes steps
    /// faster, and changes no result (JOSTLE_DEFAULT_CACHE).
    pub cache: u32,
}

impl Growing for jostle_world_def {
    const LEAST: usize = 20;
}

impl Definition for jostle_world_def {
    fn defaults() -> Self {
        Self {
            size: size_of::<Self>() as u32,
            events: JOSTLE_DEFAULT_EVENTS,
            instances: JOSTLE_DEFAULT_INSTANCES,
            scratch: JOSTLE_DEFAULT_SCRATCH,
            joints: 0,
            movers: JOSTLE_MAX_MOVERS,
            cache: DEFAULT_CACHE as u32,
        }
    }
}

impl jostle_world_def {
    fn get(self) -> Capacities {
        Capacities {
            events: self.events as usize,
            instances: self.instances as usize,
            scratch: self.scratch as usize,
            joints: self.joints as usize,
            movers: if self.movers == 0 { JOSTLE_MAX_MOVERS } else { self.movers } as usize,
            cache: self.cache as usize,
        }
    }
}

/// Fills in the defaults. `size` is `sizeof *def`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_world_def_default(
    def: *mut jostle_world_def,
    size: u32,
) -> jostle_status {
    status(|| unsafe { write_definition(def, size, &jostle_world_def::defaults()) })
}

/// Gives the bytes that a world takes in this release. `def` may be NULL, for the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_world_size(
    def: *const jostle_world_def,
    bytes: *mut u32,
) -> jostle_status {
    status(|| unsafe {
        Out::new(bytes)?.set((HEAD + read_or_default(def)?.get().bytes()?) as u32);
        Ok(())
    })
}

/// Makes an empty world in `length` bytes of memory that is aligned for a pointer. There is nothing
/// to free. `def` may be NULL, for the defaults. Call it as jostle_world_init.
#[cfg(not(feature = "ffi-fixed"))]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_world_init_f32(
    memory: *mut c_void,
    length: u32,
    def: *const jostle_world_def,
    world: *mut *mut jostle_world,
) -> jostle_status {
    status(|| unsafe { init(memory.cast(), length, def, world) })
}

/// Makes an empty world in `length` bytes of memory that is aligned for a pointer. There is nothing
/// to free. `def` may be NULL, for the defaults. Call it as jostle_world_init.
#[cfg(feature = "ffi-fixed")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_world_init_fixed(
    memory: *mut c_void,
    length: u32,
    def: *const jostle_world_def,
    world: *mut *mut jostle_world,
) -> jostle_status {
    status(|| unsafe { init(memory.cast(), length, def, world) })
}

unsafe fn init(
    this: *mut jostle_world,
    length: u32,
    def: *const jostle_world_def,
    out: *mut *mut jostle_world,
) -> Result<(), Error> {
    // SAFETY: the memory is checked to be aligned and long enough before it is written.
    unsafe {
        let (out, capacities) = (Out::new(out)?, read_or_default(def)?.get());
        let bytes = HEAD + capacities.bytes()?;
        require(!this.is_null(), Error::NullPointer)?;
        require(this.is_aligned(), Error::Misaligned)?;
        require(length as usize >= bytes, Error::TooSmall)?;
        this.write(jostle_world {
            this,
            world: World::within(capacities.carve(this.cast::<u8>().add(HEAD))),
        });
        out.set(this);
    }
    Ok(())
}

/// Adds a level, switched on. `user` comes back in hits and events. It is JOSTLE_BLOCKED if it
/// would cut through a mover that it stops.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_attach(
    world: *mut jostle_world,
    level: *const jostle_blob,
    user: u32,
    handle: *mut jostle_handle,
) -> jostle_status {
    status(|| unsafe {
        let (world, handle) = (jostle_world::get_mut(world)?, Out::new(handle)?);
        handle.set(world.attach(jostle_blob::level(level)?, user)?.to_bits());
        Ok(())
    })
}

/// Takes a mover, instance or level out of the world. Its touches end in the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_remove(
    world: *mut jostle_world,
    handle: jostle_handle,
) -> jostle_status {
    status(|| unsafe { jostle_world::get_mut(world)?.remove(Handle::from_bits(handle)) })
}

/// Switches a level or an instance off (0) or on. It is JOSTLE_BLOCKED if that would put a mover inside.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_set_enabled(
    world: *mut jostle_world,
    handle: jostle_handle,
    enabled: u32,
) -> jostle_status {
    status(|| unsafe {
        jostle_world::get_mut(world)?.set_enabled(Handle::from_bits(handle), enabled != 0)
    })
}

/// Moves everything on by `dt` seconds, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_step(world: *mut jostle_world, dt: jostle_real) -> jostle_status {
    status(|| unsafe { jostle_world::get_mut(world)?.step(real(dt)) })
}

/// Told a mover's position at the end of a straight piece of its path. It must not call the library.
pub type jostle_trace_fn = Option<
    unsafe extern "C" fn(context: *mut c_void, mover: jostle_handle, position: *const jostle_vec3),
>;

/// The same as jostle_step, and tells `trace` each straight piece of each path.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn jostle_step_traced(
    world: *mut jostle_world,
    dt: jostle_real,
    trace: jostle_trace_fn,
    context: *mut c_void,
) -> jostle_status {
    status(|| unsafe {
        let trace = trace.ok_or(Error::NullPointer)?;
        let tell = &mut |mover: Handle, position| {
            trace(context, mover.to_bits(), &jostle_vec3::new(position))
        };
        jostle_world::get_mut(world)?.step_traced(real(dt), tell)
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
