//! A chunk: up to 64 neighbouring triangles with their own vertices, in one run of words.
//!
//! It is a [`ChunkHead`], its [`Group`]s, its vertices, and the source index of each slot. It may
//! end with baked normals: a byte for each slot, and then the normals that those bytes index.

use bytemuck::{Pod, Zeroable};

use crate::asset::words::{record, words_for};
use crate::math::simd::{Codes, FINE_MAX, FineBoxes, Frame};
use crate::math::{Corners, Point, U32};

/// The triangles that a chunk has room for: eight groups of eight.
pub const SLOTS: usize = 64;
/// The most vertices in a chunk.
pub const MAX_VERTICES: usize = 128;
/// Vertices lie on a lattice of `1 << VERTEX_SHIFT` units, 1/4096 m, so baking moves none by more
/// than 0.22 mm.
pub const VERTEX_SHIFT: u32 = 4;

/// The start of a chunk.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct ChunkHead {
    /// What its boxes and vertices are coded in. It also has the count of groups.
    pub frame: Frame,
    /// The box of each group.
    pub boxes: FineBoxes,
    /// How many vertices it has.
    pub vertices: u8,
    /// A set of [`Self::WIDE`] and [`Self::NORMALS`].
    pub flags: u8,
    /// The bytes, up to 4, in which each slot says how far its source is past `first_source`.
    pub source_bytes: u8,
    /// The radius of the large sphere, in the frame's longest cells.
    pub radius: u8,
    /// The least index of a source triangle in it.
    pub first_source: U32,
    /// The radius of each group's small sphere, in the same cells.
    pub radii: [u8; 8],
}

impl ChunkHead {
    /// Each vertex is three `I32`s, in units from the frame's corner, as it must be in a chunk over
    /// 16 m long. Otherwise it is three `U16`s, in lattice steps from there. Either way, one more
    /// number follows the last vertex.
    pub const WIDE: u8 = 1;
    /// The chunk ends with baked normals. Version 1 of the format never has them.
    pub const NORMALS: u8 = 2;

    fn has_normals(&self) -> bool {
        self.flags & Self::NORMALS != 0
    }
}

/// Up to eight triangles.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Group {
    /// The box of each.
    pub boxes: FineBoxes,
    /// A [`triangle_word`] for each, and zero for a slot that has none.
    pub triangles: [U32; 8],
}

const _: () = assert!(size_of::<ChunkHead>() == 80 && size_of::<Group>() == 80);

/// Three 7-bit vertex indices and an 11-bit surface index.
pub fn triangle_word([a, b, c]: [u8; 3], surface: u16) -> U32 {
    U32::new(u32::from(a) | u32::from(b) << 7 | u32::from(c) << 14 | u32::from(surface) << 21)
}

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

    /// The triangle with that id in a mesh's words, in the mesh's own space.
    pub(in crate::asset) fn with_id(mesh: &[U32], id: u32) -> Option<Self> {
        let chunk = Chunk::new(mesh, id / SLOTS as u32)?;
        chunk.triangle(id as usize % SLOTS, chunk.head.frame.corner())
    }
}

/// A view of a chunk.
#[derive(Clone, Copy, Debug)]
pub struct Chunk<'a> {
    /// Its offset in the mesh.
    pub at: u32,
    /// Its first record.
    pub head: &'a ChunkHead,
    pub(crate) groups: &'a [Group],
    is_wide: bool,
    /// The mesh from the chunk's first vertex on.
    rest: &'a [U32],
}

impl<'a> Chunk<'a> {
    pub(super) fn new(mesh: &'a [U32], at: u32) -> Option<Self> {
        let words = mesh.get(at as usize..)?;
        let (head, words) = words.split_first_chunk::<{ words_for::<ChunkHead>(1) }>()?;
        let head: &ChunkHead = bytemuck::must_cast_ref(head);
        let (groups, rest) =
            words.split_at_checked(words_for::<Group>(head.frame.groups.into()))?;
        let groups = bytemuck::must_cast_slice(groups.as_chunks::<{ words_for::<Group>(1) }>().0);
        Some(Self { at, head, groups, is_wide: head.flags & ChunkHead::WIDE != 0, rest })
    }

    /// How many groups it has.
    pub fn group_count(&self) -> usize {
        self.head.frame.groups.into()
    }

    /// The offset from `origin` to the frame's corner, which [`Self::triangle`] takes.
    pub fn seen_from(&self, origin: Point) -> Point {
        self.head.frame.corner() - origin
    }

    /// The triangle in a slot, if it has one, placed as if the frame's corner were at `corner`.
    pub fn triangle(&self, slot: usize, corner: Point) -> Option<MeshTriangle> {
        let mut triangle = MeshTriangle::NONE;
        self.read(slot, &corner, &mut triangle).map(|()| triangle)
    }

    /// The same, written over all of a triangle but its `one_way`.
    pub(crate) fn read(
        &self,
        slot: usize,
        corner: &Point,
        triangle: &mut MeshTriangle,
    ) -> Option<()> {
        triangle.id = self.id(slot);
        triangle.surface = self.read_corners(slot, corner, &mut triangle.corners)?;
        Some(())
    }

    /// What names the triangle in a slot within its mesh.
    #[inline(always)]
    pub(crate) fn id(&self, slot: usize) -> u32 {
        self.at.wrapping_mul(SLOTS as u32) | slot as u32
    }

    /// The same chunk, if any index would find a narrow vertex in it. The compiler can then see
    /// that.
    #[cfg(jostle_simd)]
    pub(super) fn as_narrow(&self) -> Option<Self> {
        let rest = self.rest.get(..(3 * MAX_VERTICES + 1).div_ceil(2))?;
        (!self.is_wide).then_some(Self { rest, is_wide: false, ..*self })
    }

    /// Writes only the corners of the triangle in a slot, if it has one, and gives its surface.
    #[inline]
    pub(crate) fn read_corners(
        &self,
        slot: usize,
        corner: &Point,
        corners: &mut Corners<i32>,
    ) -> Option<u16> {
        let word = self.groups.get(slot / 8)?.triangles[slot % 8].get();
        if word == 0 {
            return None;
        }
        let start = |shift: u32| (word >> shift & 127) as usize * 3;
        let starts = [start(0), start(7), start(14)];
        if self.is_wide {
            corners.unpack_wide(bytemuck::must_cast_slice(self.rest), starts, corner)?;
        } else {
            corners.unpack::<VERTEX_SHIFT>(bytemuck::must_cast_slice(self.rest), starts, corner)?;
        }
        Some((word >> 21) as u16)
    }

    /// The index of the source triangle in a slot.
    pub fn source(&self, slot: usize) -> Option<u32> {
        let size = usize::from(self.head.source_bytes).min(4);
        let bytes: &[u8] = bytemuck::must_cast_slice(self.rest);
        // The word that ends with its bytes. There are vertices before the first.
        let end = 4 * self.vertex_words() + (slot + 1) * size;
        let word = u32::from_le_bytes(*bytes.get(..end)?.last_chunk()?);
        let past = word.checked_shr(32 - 8 * size as u32).unwrap_or(0);
        Some(self.head.first_source.get().wrapping_add(past))
    }

    /// The baked unit normal, as Q2.30, out of the front of the triangle in a slot, if the chunk
    /// has normals. It is zero for a triangle with no area, and means nothing for an empty slot.
    ///
    /// The heights of the triangle's corners along it span at most 0.25 mm.
    #[inline]
    pub fn baked_normal(&self, slot: usize) -> Option<Point> {
        self.baked_normals()(slot)
    }

    /// The same for any slot, with the table found once.
    #[inline]
    pub fn baked_normals(&self) -> impl Fn(usize) -> Option<Point> + use<'a> {
        let (indices, normals) = self.normal_table().unwrap_or_default();
        move |slot| record(normals, 3 * usize::from(*indices.get(slot)?)).map(Point::load)
    }

    /// For each slot the index of its normal, and the mesh from the chunk's first normal on.
    #[inline]
    fn normal_table(&self) -> Option<(&'a [u8], &'a [U32])> {
        if !self.head.has_normals() {
            return None;
        }
        let table = self.rest.get(self.vertex_words() + self.source_words()..)?;
        let (indices, normals) = table.split_at_checked(2 * self.group_count())?;
        Some((bytemuck::must_cast_slice(indices), normals))
    }

    /// The words that its baked normals take, with their indices. The greatest index is the last
    /// normal's.
    pub fn normal_words(&self) -> usize {
        self.normal_table().map_or(0, |(indices, _)| {
            let count = indices.iter().max().map_or(0, |&last| usize::from(last) + 1);
            indices.len() / 4 + 3 * count
        })
    }

    /// The centre and radius of a group's small sphere. It is centred on the group's box.
    pub fn small_sphere(&self, group: usize) -> (Point, i32) {
        self.sphere(self.head.boxes.get(group), self.head.radii[group & 7])
    }

    /// The centre and radius of the large sphere. It is centred on the box around all groups.
    pub fn large_sphere(&self) -> (Point, i32) {
        self.sphere(self.codes(), self.head.radius)
    }

    /// The box around all groups, in the chunk's frame.
    pub fn codes(&self) -> Codes {
        let least = |row: [u8; 8]| row.into_iter().map(u32::from).fold(FINE_MAX, u32::min);
        self.head.boxes.rows.map(|ends| ends.map(least))
    }

    fn sphere(&self, codes: Codes, radius: u8) -> (Point, i32) {
        let frame = &self.head.frame;
        let bounds = frame.decode(codes, FINE_MAX);
        let middle =
            |min: i32, max: i32| min.wrapping_add_unsigned(max.wrapping_sub(min) as u32 / 2);
        let (centre, [x, y, z]) = (bounds.min.zip(bounds.max, middle), frame.shifts);
        (centre, (u32::from(radius) << x.max(y).max(z).min(24)).min(i32::MAX as u32) as i32)
    }

    fn vertex_words(&self) -> usize {
        let numbers = 3 * usize::from(self.head.vertices) + 1;
        if self.is_wide { numbers } else { numbers.div_ceil(2) }
    }

    fn source_words(&self) -> usize {
        2 * self.group_count() * usize::from(self.head.source_bytes)
    }

    /// The offset of what follows it.
    pub fn end(&self) -> u32 {
        let records = words_for::<ChunkHead>(1) + words_for::<Group>(self.group_count());
        let tables = self.vertex_words() + self.source_words() + self.normal_words();
        self.at + (records + tables) as u32
    }
}
