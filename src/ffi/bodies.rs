//! What the game says about an instance, a trigger, a prop or a platform.

use bytemuck::{Pod, Zeroable, zeroed};

use super::blobs::jostle_blob;
use super::boundary::{Definition, Growing, read_definition, write_definition};
use super::models::{form, jostle_quat};
use super::settings::{jostle_settings, layers};
use super::status::{jostle_status, status};
use super::{Real, c_raw, jostle_shape, jostle_vec3};
use crate::math::METRE;
use crate::{Body, Error, InstanceDef, PropDef};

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

    unsafe fn get(&self, model: *const jostle_blob) -> Result<Body<'static, Real>, Error> {
        match form(self.shape.kind) {
            // SAFETY: the caller's promise.
            Ok(form) => Ok(Body::Model(unsafe { jostle_blob::model(model) }?, form)),
            Err(_) if self.shape.kind == JOSTLE_BOX => Ok(Body::Box { half: self.half.get() }),
            Err(_) => self.shape.get().map(Body::Upright),
        }
    }
}

const UNTURNED: jostle_quat = jostle_quat { w: c_raw(METRE), ..zeroed() };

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

    pub(super) unsafe fn get(
        &self,
        model: *const jostle_blob,
    ) -> Result<InstanceDef<'static, Real>, Error> {
        Ok(InstanceDef {
            material: material(self.material)?,
            layer: layers(self.layer)?,
            mask: layers(self.mask)?,
            // SAFETY: the caller's promise.
            body: unsafe { self.body.get(model) }?,
            position: self.position.get(),
            rotation: self.rotation.get(),
            trigger: self.trigger != 0,
            enabled: self.enabled != 0,
            user: self.user,
        })
    }
}

impl Definition for jostle_instance_def {
    fn defaults() -> Self {
        Self::DEFAULT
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

impl jostle_prop_def {
    const DEFAULT: Self = Self { body: jostle_body::CUBE, rotation: UNTURNED, ..zeroed() };

    /// `settings` may be null, for a prop's defaults.
    pub(super) unsafe fn get(
        &self,
        model: *const jostle_blob,
        settings: *const jostle_settings,
    ) -> Result<PropDef<'static, Real>, Error> {
        let (material, rotation, velocity) =
            (material(self.material)?, self.rotation.get(), self.velocity.get());
        // SAFETY: the caller's promise.
        unsafe {
            let def = PropDef::new(self.body.get(model)?, self.position.get());
            let settings =
                if settings.is_null() { def.settings } else { read_definition(settings)?.get()? };
            Ok(PropDef { material, rotation, velocity, settings, ..def })
        }
    }
}

impl Definition for jostle_prop_def {
    fn defaults() -> Self {
        Self::DEFAULT
    }
}

fn material(id: u32) -> Result<u16, Error> {
    id.try_into().map_err(|_| Error::OutOfRange)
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
