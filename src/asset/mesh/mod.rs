//! Triangles, and what finds them: a 2D grid lists chunks, the large spheres; a chunk lists up to
//! eight groups, the small spheres; a group lists up to eight triangles. Each also has a box, which
//! is what the step and the casts cull with, since level geometry is mostly long or flat. A cast would
//! cross many cells, so it finds its chunks through a tree of boxes instead.

mod chunk;
mod grid;
mod normal;
mod tree;
mod verify;

use bytemuck::{Pod, Zeroable};
pub use chunk::{Chunk, ChunkHead, Group, MAX_VERTICES, SLOTS, VERTEX_SHIFT, triangle_word};
pub use grid::{Axis, AxisHead, Pack};
pub use normal::normal_fits;
pub use tree::{MAX_DEPTH, NO_CHILD, Node};

use super::{record, records, words_for};
use crate::math::simd::Frame;
use crate::math::{Aabb, Corners, I32, METRE, Point, U16, U32};

/// No edge is longer than this along any axis. The baker splits longer ones, which keeps products
/// of edges within 64 bits and the rounding of f32 near a tenth of a millimetre.
pub const MAX_EDGE: i32 = 1025 * METRE;
/// The most surfaces in a mesh.
pub const MAX_SURFACES: usize = 1 << 11;
/// The most words in a mesh, so that a chunk's offset and a slot make one 32-bit id.
pub const MAX_WORDS: usize = 1 << 26;

/// The start of the mesh section. Offsets count words from here.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct MeshHead {
    /// The least and greatest corner of all triangles.
    pub bounds: [[I32; 3]; 2],
    /// What the grid's lines and boxes, and the tree's boxes, are coded in.
    pub frame: Frame,
    /// The grid's X and Z.
    pub axes: [AxisHead; 2],
    /// For each cell, with X running fastest, the offset of its first [`Pack`]; then the end of the last.
    pub cells_at: U32,
    /// The root of the tree: a [`Node`], the only chunk, or [`NO_CHILD`].
    pub tree_at: U32,
    /// The first chunk. The rest follow it, to the end of the section.
    pub chunks_at: U32,
    /// The table of [`SurfaceRecord`]s.
    pub surfaces_at: U32,
    /// How many surfaces there are.
    pub surfaces: U16,
    /// The layers that every surface is on, or none if any surface is one-way. A mask that has one
    /// of them needs no look at the table.
    pub plain_layers: U16,
    /// For each source object, the index of its first source triangle.
    pub objects_at: U32,
    /// How many source objects there are.
    pub objects: U32,
}

/// What a triangle is made of.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct SurfaceRecord {
    /// The id that hits report.
    pub material: U16,
    /// A bit for each layer that it is on.
    pub layers: U16,
    /// [`Self::ONE_WAY`], or zero.
    pub flags: U32,
}

impl SurfaceRecord {
    /// Only the front stops anything.
    pub const ONE_WAY: u32 = 1;

    /// Whether only the front stops anything.
    pub fn is_one_way(&self) -> bool {
        self.flags.get() & Self::ONE_WAY != 0
    }
}

const _: () = assert!(size_of::<MeshHead>() == 92 && size_of::<SurfaceRecord>() == 8);

/// A triangle that a search found.
#[derive(Clone, Copy, Debug, Default)]
pub struct MeshTriangle {
    /// Its corners, as offsets from the search's origin.
    pub corners: Corners<i32>,
    /// Names it within its mesh.
    pub id: u32,
    /// Its index in the table of surfaces.
    pub surface: u16,
    /// Whether only its front stops anything.
    pub one_way: bool,
}

impl MeshTriangle {
    /// All zeros, for a search to write over.
    pub const NONE: Self = Self { corners: Corners::ZERO, id: 0, surface: 0, one_way: false };
}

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
        let mesh = Self { head: record(words, 0)?, words };
        mesh.head_is_sound().then_some(mesh)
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
        self.find_surface(index).unwrap_or(&const { bytemuck::zeroed() })
    }

    fn find_surface(&self, index: u16) -> Option<&'a SurfaceRecord> {
        let past = words_for::<SurfaceRecord>(index.into());
        record(self.words, (self.head.surfaces_at.get() as usize).wrapping_add(past))
    }

    /// For each source object, the index of its first source triangle.
    pub fn objects(&self) -> &'a [U32] {
        let (at, count) = (self.head.objects_at.get(), self.head.objects.get());
        records(self.words, at as usize, count as usize).unwrap_or_default()
    }

    /// The source triangle that a facet came from.
    pub fn source(&self, id: u32) -> u32 {
        let chunk = self.chunk(id / SLOTS as u32);
        chunk.and_then(|chunk| chunk.source(id as usize % SLOTS)).unwrap_or(0)
    }

    /// The source object that a source triangle belongs to.
    pub fn object(&self, source: u32) -> u32 {
        let (objects, mut found) = (self.objects(), 0);
        let mut span = objects.len();
        while span > 1 {
            let first = objects.get(found + span / 2).map_or(u32::MAX, |first| first.get());
            found = core::hint::select_unpredictable(first <= source, found + span / 2, found);
            span -= span / 2;
        }
        found as u32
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

    /// Reads the triangle in a slot, if it has one that `mask` meets. `corner` is where the corner of the
    /// chunk's frame is put.
    pub(crate) fn read(
        &self,
        chunk: &Chunk<'_>,
        slot: usize,
        corner: &Point,
        mask: u16,
        facet: &mut MeshTriangle,
    ) -> bool {
        chunk.read(slot, corner, facet).is_some()
            && (self.head.plain_layers.get() & mask != 0 || self.read_surface(mask, facet))
    }

    /// Visits what [`Self::read`] finds in each of a set of slots, as offsets from `origin`.
    #[cfg(jostle_simd)]
    pub(crate) fn read_slots(
        &self,
        chunk: &Chunk<'_>,
        mut slots: u64,
        origin: Point,
        mask: u16,
        mut visit: impl FnMut(&MeshTriangle),
    ) {
        let (corner, mut facet) = (chunk.seen_from(origin), MeshTriangle::NONE);
        // The usual case has a loop of its own, with fewer tests.
        if let Some(chunk) = chunk.as_narrow().filter(|_| self.head.plain_layers.get() & mask != 0)
        {
            while slots != 0 {
                if chunk
                    .read_as(false, slots.trailing_zeros() as usize, &corner, &mut facet)
                    .is_some()
                {
                    visit(&facet);
                }
                slots &= slots - 1;
            }
        }
        while slots != 0 {
            if self.read(chunk, slots.trailing_zeros() as usize, &corner, mask, &mut facet) {
                visit(&facet);
            }
            slots &= slots - 1;
        }
    }

    /// Notes whether a facet is one-way, and says whether `mask` meets it.
    fn read_surface(&self, mask: u16, facet: &mut MeshTriangle) -> bool {
        let surface = self.surface(facet.surface);
        facet.one_way = surface.is_one_way();
        surface.layers.get() & mask != 0
    }
}
