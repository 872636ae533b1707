//! A view of a mesh section: its tables, its chunks, and the triangles in those.

use super::chunk::{Chunk, MeshTriangle, SLOTS};
use super::head::{MAX_WORDS, MeshHead, SurfaceRecord};
use crate::asset::words::{record, records, words_for};
use crate::math::{Aabb, Point, U32};

/// A view of a mesh section.
#[derive(Clone, Copy, Debug)]
pub struct Mesh<'a> {
    /// Its first record.
    pub head: &'a MeshHead,
    pub(crate) words: &'a [U32],
}

impl<'a> Mesh<'a> {
    /// A view of the section with these words, unless its head is unfit to work with.
    pub fn new(words: &'a [U32]) -> Option<Self> {
        let head: &MeshHead = record(words, 0)?;
        (head.is_sound() && words.len() <= MAX_WORDS).then_some(Self { head, words })
    }

    /// The box around its triangles.
    pub fn bounds(&self) -> Aabb {
        Aabb { min: Point::load(&self.head.bounds[0]), max: Point::load(&self.head.bounds[1]) }
    }

    /// The table of surfaces.
    pub fn surfaces(&self) -> &'a [SurfaceRecord] {
        let (at, count) = (self.head.surfaces_at.get(), self.head.surfaces.get());
        records(self.words, at as usize, count.into()).unwrap_or_default()
    }

    /// The surface with that index, or else one that is on no layer.
    pub fn surface(&self, index: u16) -> &'a SurfaceRecord {
        let past = words_for::<SurfaceRecord>(index.into());
        record(self.words, (self.head.surfaces_at.get() as usize).wrapping_add(past))
            .unwrap_or(&SurfaceRecord::NONE)
    }

    /// For each source object, the index of its first source triangle.
    pub fn objects(&self) -> &'a [U32] {
        let (at, count) = (self.head.objects_at.get(), self.head.objects.get());
        records(self.words, at as usize, count as usize).unwrap_or_default()
    }

    /// The triangle with that id, in the mesh's own space.
    pub fn triangle(&self, id: u32) -> Option<MeshTriangle> {
        MeshTriangle::with_id(self.words, id)
    }

    /// The index in the source of the triangle with that id.
    pub fn source(&self, id: u32) -> u32 {
        let chunk = self.chunk(id / SLOTS as u32);
        chunk.and_then(|chunk| chunk.source(id as usize % SLOTS)).unwrap_or(0)
    }

    /// The source object that a source triangle belongs to.
    pub fn object(&self, source: u32) -> u32 {
        self.objects().partition_point(|first| first.get() <= source).saturating_sub(1) as u32
    }

    /// The chunk at that offset.
    pub fn chunk(&self, at: u32) -> Option<Chunk<'a>> {
        Chunk::new(self.words, at)
    }

    /// Every chunk.
    pub fn chunks(&self) -> impl Iterator<Item = Chunk<'a>> + use<'a> {
        let mesh = *self;
        core::iter::successors(mesh.chunk(mesh.head.chunks_at.get()), move |chunk| {
            mesh.chunk(chunk.end())
        })
    }

    /// Reads the triangle in a slot, if it has one that `mask` meets. `corner` is where the corner
    /// of the chunk's frame is put.
    pub(crate) fn read(
        &self,
        chunk: &Chunk<'_>,
        slot: usize,
        corner: &Point,
        mask: u16,
        triangle: &mut MeshTriangle,
    ) -> bool {
        chunk.read(slot, corner, triangle).is_some()
            && (self.head.plain_layers.get() & mask != 0 || self.read_surface(mask, triangle))
    }

    /// Visits what [`Self::read`] finds in each of a set of slots, as offsets from `origin`.
    pub(crate) fn read_slots(
        &self,
        chunk: &Chunk<'_>,
        mut slots: u64,
        origin: Point,
        mask: u16,
        mut visit: impl FnMut(&MeshTriangle),
    ) {
        let (corner, mut triangle) = (chunk.seen_from(origin), MeshTriangle::NONE);
        // The usual case has a loop of its own, with fewer tests.
        #[cfg(jostle_simd)]
        if let Some(chunk) = chunk.as_narrow().filter(|_| self.head.plain_layers.get() & mask != 0)
        {
            while slots != 0 {
                if chunk.read(slots.trailing_zeros() as usize, &corner, &mut triangle).is_some() {
                    visit(&triangle);
                }
                slots &= slots - 1;
            }
        }
        while slots != 0 {
            if self.read(chunk, slots.trailing_zeros() as usize, &corner, mask, &mut triangle) {
                visit(&triangle);
            }
            slots &= slots - 1;
        }
    }

    /// Notes whether a triangle is one-way, and says whether `mask` meets it.
    fn read_surface(&self, mask: u16, triangle: &mut MeshTriangle) -> bool {
        let surface = self.surface(triangle.surface);
        triangle.one_way = surface.is_one_way();
        surface.layers.get() & mask != 0
    }
}
