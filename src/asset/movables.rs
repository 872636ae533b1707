//! The movable objects that are baked in a level: doors, lifts and the like.
//!
//! The section is a count, that many [`MovableRecord`]s, and the whole blob of a model for each.

use bytemuck::{Pod, Zeroable};

use super::blob::{Blob, Tag};
use super::model::Model;
use super::words::{is_in_world, records};
use crate::math::{I32, Point, U32, WORLD_LIMIT};

/// The optional section that holds a level's movable objects.
pub const MOVABLES: Tag = *b"move";

/// One movable object.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct MovableRecord {
    /// What the game finds it by.
    pub id: U32,
    /// Where its model's origin is in the level.
    pub origin: [I32; 3],
    /// Where its model's blob starts, in words from the section's start.
    pub model_at: U32,
}

const _: () = assert!(size_of::<MovableRecord>() == 20);

impl MovableRecord {
    /// Its origin, held within the world.
    pub fn origin(&self) -> Point {
        Point::load(&self.origin).clamped(WORLD_LIMIT)
    }
}

/// A view of a level's movable objects.
#[derive(Clone, Copy, Debug)]
pub struct Movables<'a> {
    words: &'a [U32],
}

impl<'a> Movables<'a> {
    /// The movable objects of a blob, which may have none.
    pub fn new(blob: &Blob<'a>) -> Self {
        Self { words: blob.optional(MOVABLES) }
    }

    /// Each movable object.
    pub fn records(&self) -> &'a [MovableRecord] {
        records(self.words, 1, self.count()).unwrap_or_default()
    }

    /// The bytes that start with the blob of one's model.
    pub fn bytes(&self, record: &MovableRecord) -> &'a [u8] {
        let words = self.words.get(record.model_at.get() as usize..);
        bytemuck::must_cast_slice(words.unwrap_or_default())
    }

    /// The model of the one with an index.
    pub fn model(&self, index: usize) -> Option<Model<'a>> {
        Model::load_trusted(self.bytes(self.records().get(index)?)).ok()
    }

    /// Whether each is in the world, and has a sound model.
    ///
    /// Loading a level leaves this out, or every game would link the code that verifies a model.
    pub fn is_sound(&self) -> bool {
        let is_sound =
            |it: &MovableRecord| is_in_world(&it.origin) && Model::load(self.bytes(it)).is_ok();
        self.records().len() == self.count() && self.records().iter().all(is_sound)
    }

    fn count(&self) -> usize {
        self.words.first().map_or(0, |count| count.get() as usize)
    }
}
