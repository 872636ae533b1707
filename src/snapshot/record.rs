//! What a snapshot of any version is read as.

use super::container::Reader;
use super::fields::{BAKED, BOX, FIRST_FORM, FORMS, UPRIGHT};
use crate::asset::blob::Blob;
use crate::math::Point;
use crate::scene::{Baked, Instance, InstanceShape, LevelSlot, Mover};
use crate::shape::UprightSize;
use crate::{Error, Level};

/// One slot of a scene. Levels come first, then movers and then instances, each in order of slot.
pub enum Record<'r, 'a> {
    Level {
        slot: usize,
        level: LevelSlot<'a>,
        is_solid: bool,
    },
    Mover {
        slot: usize,
        mover: &'r Mover,
        is_live: bool,
        is_pending_untouch: bool,
    },
    /// With a posed instance come its joints, of twelve words each.
    Instance {
        slot: usize,
        instance: &'r Instance<'a>,
        pose: Option<Reader<'r>>,
    },
}

pub const JOINT_WORDS: usize = 12;

/// Takes the records of a snapshot.
pub type Visitor<'v, 'a> = dyn FnMut(Record<'_, 'a>) -> Result<(), Error> + 'v;

/// Finds the blobs that a snapshot names by id.
pub struct Blobs<'f, 'a> {
    /// Levels are looked for here first.
    pub held: [Option<Blob<'a>>; crate::MAX_LEVELS],
    pub supplied: &'f dyn Fn(u32) -> Option<Blob<'a>>,
}

impl<'a> Blobs<'_, 'a> {
    pub fn level(&self, id: u32) -> Result<Level<'a>, Error> {
        let held = self.held.iter().flatten().copied().find(|blob| blob.id() == id);
        Level::read(held.or_else(|| (self.supplied)(id)).ok_or(Error::MissingBlob)?)
    }

    /// The shape with a code. It has a size, or is baked with an index in a level's slot, or is the
    /// model with an id.
    pub fn shape(
        &self,
        code: u8,
        numbers: Point,
        level: u32,
        id: u32,
    ) -> Result<InstanceShape<'a>, Error> {
        Ok(match code {
            BOX => InstanceShape::Box(numbers),
            UPRIGHT => InstanceShape::Upright(upright(numbers)),
            BAKED => InstanceShape::Baked(Baked {
                level: level.try_into().or(Err(Error::Damaged))?,
                index: numbers.x as u32,
            }),
            _ => {
                let form = *FORMS.get(usize::from(code - FIRST_FORM)).ok_or(Error::Damaged)?;
                InstanceShape::Model((self.supplied)(id).ok_or(Error::MissingBlob)?, form)
            }
        })
    }
}

/// The upright whose three lengths are stored as a point is.
pub fn upright(numbers: Point) -> UprightSize {
    UprightSize { disc_radius: numbers.x, half_height: numbers.y, convex_radius: numbers.z }
}
