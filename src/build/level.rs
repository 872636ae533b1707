//! Building a level: put the triangles in order, write the tree and the grid over them, and then the chunks.

use bytemuck::Zeroable;

use super::chunk::{Triangle, chunk_words, write_chunk};
use super::grid::Grid;
use super::mesh::MeshDef;
use super::order::{Item, arrange, codes_of};
use super::tree::Tree;
use super::writer::Writer;
use crate::asset::blob::{Header, MESH, Section};
use crate::asset::mesh::{MAX_WORDS, MeshHead, SurfaceRecord};
use crate::asset::words_for;
use crate::math::simd::{COARSE_MAX, Frame};
use crate::math::{Aabb, I32, Scalar, U32};
use crate::status::{Error, require};

/// The groups and the triangles in a chunk. So few never have more vertices than it holds.
const GROUPS: usize = 4;
const CHUNK: usize = 8 * GROUPS;
/// The blob's header, and the table of its one section.
const OPENING: usize = words_for::<Header>(1) + words_for::<Section>(1);

/// What a mesh has been found to hold.
struct MeshSize {
    most_pieces: usize,
    surfaces: usize,
    aabb: Aabb,
}

impl MeshSize {
    /// The most words that the mesh's section takes.
    fn words(&self) -> usize {
        let tables = words_for::<MeshHead>(1) + words_for::<SurfaceRecord>(self.surfaces) + 1;
        let chunks = self.most_pieces.div_ceil(CHUNK);
        tables + Tree::words(chunks) + Grid::most_words(chunks) + chunks * chunk_words(GROUPS)
    }
}

/// Where the items lie: at the end of the section's words. Each is smaller than the room for its triangle, so
/// the chunks that are written never reach one that is yet to be read.
#[derive(Clone, Copy)]
struct Items {
    at: usize,
    count: usize,
}

impl Items {
    fn of_chunk<'t>(self, chunk: usize, to: &'t mut Writer<'_>) -> Option<&'t [Item]> {
        let first = chunk * CHUNK;
        Some(to.records(self.at + words_for::<Item>(first), CHUNK.min(self.count - first))?)
    }
}

impl<S: Scalar> MeshDef<'_, S> {
    /// The words of memory that [`Self::build_level`] needs. It refuses what that would.
    pub fn words_needed(&self) -> Result<usize, Error> {
        Ok(OPENING + self.measure()?.words())
    }

    /// Builds a level at the start of `memory`, and gives its blob, which [`Level::load`](crate::Level::load)
    /// takes. The rest of the memory is then free. The same numbers give the same bytes on every processor.
    ///
    /// A vertex or an index that is out of range, or too many triangles or materials, is
    /// [`Error::OutOfRange`], and too little memory is [`Error::TooSmall`].
    pub fn build_level<'b>(&self, memory: &'b mut [u32]) -> Result<&'b [u8], Error> {
        let size = self.measure()?;
        let words = memory.get_mut(..OPENING + size.words()).ok_or(Error::TooSmall)?;
        self.write_blob(&size, bytemuck::must_cast_slice_mut(words)).ok_or(Error::TooSmall)
    }

    fn measure(&self) -> Result<MeshSize, Error> {
        let (surfaces, aabb) = (self.check()?, self.aabb());
        let most_pieces = self.most_pieces(&aabb, MAX_WORDS / chunk_words(GROUPS) * CHUNK);
        let size = MeshSize { most_pieces: most_pieces.ok_or(Error::OutOfRange)?, surfaces, aabb };
        require(size.words() <= MAX_WORDS, Error::OutOfRange).map(|()| size)
    }

    fn write_blob<'b>(&self, size: &MeshSize, words: &'b mut [U32]) -> Option<&'b [u8]> {
        let mut mesh = Writer::new(words.get_mut(OPENING..)?);
        self.write_mesh(size, &mut mesh)?;
        let section =
            Section { tag: MESH, at: U32::new(OPENING as u32), words: U32::new(mesh.end() as u32) };
        let blob = words.get_mut(..OPENING + section.words.get() as usize)?;
        let mut whole = Writer::new(blob);
        *whole.record(words_for::<Header>(1))? = section;
        whole.seal(1)?;
        Some(bytemuck::must_cast_slice(blob))
    }

    fn write_mesh(&self, size: &MeshSize, to: &mut Writer<'_>) -> Option<()> {
        let (MeshSize { aabb, most_pieces, surfaces }, mut head) = (size, MeshHead::zeroed());
        head.bounds = [aabb.min, aabb.max].map(|corner| corner.map(I32::new).to_array());
        head.frame = Frame::around(aabb, COARSE_MAX);
        let at = size.words() - words_for::<Item>(*most_pieces);
        let items =
            Items { at, count: self.list_pieces(&head.frame, to.records(at, *most_pieces)?)? };

        to.reserve::<MeshHead>(1)?;
        self.write_tables(*surfaces, &mut head, to)?;
        let tree = Tree::reserve(items.count.div_ceil(CHUNK), to)?;
        for chunk in 0..tree.chunks {
            tree.add(chunk, codes_of(items.of_chunk(chunk, to)?), to)?;
        }
        let grid = Grid::reserve(tree, head.frame.encode(aabb, COARSE_MAX), &mut head, to)?;
        (head.tree_at, head.chunks_at) = (tree.root(), U32::new(to.end() as u32));
        for chunk in 0..tree.chunks {
            let at = U32::new(to.end() as u32);
            self.write_chunk(items, &head, chunk, to)?;
            tree.parent(chunk, to)?.children[chunk % 8] = at;
            grid.list(tree.codes(chunk, to)?, at, to)?;
        }
        to.record(0).map(|first| *first = head)
    }

    /// Fills in an item for each piece, with neighbours together, and counts them.
    fn list_pieces(&self, frame: &Frame, items: &mut [Item]) -> Option<usize> {
        let mut count = 0;
        self.each_piece(&mut |source, path, corners| {
            let codes =
                frame.encode(&Triangle { corners, ..Triangle::default() }.aabb(), COARSE_MAX);
            let codes = codes.map(|ends| ends.map(|code| code as u16));
            *items.get_mut(count)? = Item { codes, source: source as u32, path };
            count += 1;
            Some(())
        })?;
        arrange(items.get_mut(..count)?, frame.shifts);
        Some(count)
    }

    fn write_chunk(
        &self,
        items: Items,
        head: &MeshHead,
        chunk: usize,
        to: &mut Writer<'_>,
    ) -> Option<()> {
        let mut triangles = heapless::Vec::<Triangle, CHUNK>::new();
        for &Item { source, path, .. } in items.of_chunk(chunk, to)? {
            triangles
                .push(Triangle { corners: self.piece(source as usize, path)?, source, surface: 0 })
                .ok()?;
        }
        let surfaces = to.records::<SurfaceRecord>(
            head.surfaces_at.get() as usize,
            head.surfaces.get().into(),
        )?;
        for triangle in &mut triangles {
            let material = self.material(triangle.source as usize);
            triangle.surface = surfaces.partition_point(|it| it.material.get() < material) as u16;
        }
        let mut groups = heapless::Vec::<&[Triangle], GROUPS>::new();
        triangles.chunks(8).try_for_each(|group| groups.push(group)).ok()?;
        write_chunk(&groups, false, to)
    }
}
