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
struct Survey {
    pieces: usize,
    surfaces: usize,
    aabb: Aabb,
}

impl Survey {
    fn chunks(&self) -> usize {
        self.pieces.div_ceil(CHUNK)
    }

    /// The most words that the mesh's section takes.
    fn words(&self) -> usize {
        let tables = words_for::<MeshHead>(1) + words_for::<SurfaceRecord>(self.surfaces) + 1;
        let chunks = self.chunks();
        tables + Tree::words(chunks) + Grid::most_words(chunks) + chunks * chunk_words(GROUPS)
    }

    /// Where the items lie: at the end of those words. Each is smaller than the room for its triangle, so the
    /// chunks that are written never reach one that is yet to be read.
    fn items_at(&self) -> usize {
        self.words() - words_for::<Item>(self.pieces)
    }
}

impl<S: Scalar> MeshDef<'_, S> {
    /// The words of memory that [`Self::build_level`] needs. It refuses what that would.
    pub fn words_needed(&self) -> Result<usize, Error> {
        Ok(OPENING + self.survey()?.words())
    }

    /// Builds a level at the start of `memory`, and gives its blob, which [`Level::load`](crate::Level::load)
    /// takes. The rest of the memory is then free. The same numbers give the same bytes on every processor.
    ///
    /// A vertex or an index that is out of range, or too many triangles or materials, is
    /// [`Error::OutOfRange`], and too little memory is [`Error::TooSmall`].
    pub fn build_level<'b>(&self, memory: &'b mut [u32]) -> Result<&'b [u8], Error> {
        let survey = self.survey()?;
        let words = memory.get_mut(..OPENING + survey.words()).ok_or(Error::TooSmall)?;
        self.write_blob(&survey, bytemuck::must_cast_slice_mut(words)).ok_or(Error::TooSmall)
    }

    fn survey(&self) -> Result<Survey, Error> {
        let mut survey = Survey { pieces: 0, surfaces: self.check()?, aabb: Aabb::EMPTY };
        let counted = self.each_piece(&mut |_, _, corners| {
            corners.iter().for_each(|corner| survey.aabb.include(corner));
            survey.pieces += 1;
            (survey.chunks() < MAX_WORDS / chunk_words(GROUPS)).then_some(())
        });
        require(counted.is_some() && survey.words() <= MAX_WORDS, Error::OutOfRange)?;
        Ok(if survey.pieces == 0 { Survey { aabb: Aabb::default(), ..survey } } else { survey })
    }

    fn write_blob<'b>(&self, survey: &Survey, words: &'b mut [U32]) -> Option<&'b [u8]> {
        let mut mesh = Writer::new(words.get_mut(OPENING..)?);
        self.write_mesh(survey, &mut mesh)?;
        let section =
            Section { tag: MESH, at: U32::new(OPENING as u32), words: U32::new(mesh.end() as u32) };
        let blob = words.get_mut(..OPENING + section.words.get() as usize)?;
        let mut whole = Writer::new(blob);
        *whole.record(words_for::<Header>(1))? = section;
        whole.seal(1)?;
        Some(bytemuck::must_cast_slice(blob))
    }

    fn write_mesh(&self, survey: &Survey, to: &mut Writer<'_>) -> Option<()> {
        let (Survey { aabb, pieces, surfaces }, mut head) = (survey, MeshHead::zeroed());
        head.bounds = [aabb.min, aabb.max].map(|corner| corner.map(I32::new).to_array());
        head.frame = Frame::around(aabb, COARSE_MAX);
        self.list_pieces(&head.frame, to.records(survey.items_at(), *pieces)?)?;

        to.reserve::<MeshHead>(1)?;
        self.write_tables(*surfaces, &mut head, to)?;
        let tree = Tree::reserve(survey.chunks(), to)?;
        for chunk in 0..tree.chunks {
            tree.add(chunk, codes_of(items_of(survey, chunk, to)?), to)?;
        }
        let grid = Grid::reserve(tree, head.frame.encode(aabb, COARSE_MAX), &mut head, to)?;
        (head.tree_at, head.chunks_at) = (tree.root(), U32::new(to.end() as u32));
        for chunk in 0..tree.chunks {
            let at = U32::new(to.end() as u32);
            self.write_chunk(survey, &head, chunk, to)?;
            tree.parent(chunk, to)?.children[chunk % 8] = at;
            grid.list(tree.codes(chunk, to)?, at, to)?;
        }
        to.record(0).map(|first| *first = head)
    }

    /// Fills in an item for each piece, with neighbours together.
    fn list_pieces(&self, frame: &Frame, items: &mut [Item]) -> Option<()> {
        let mut unfilled = items.iter_mut();
        self.each_piece(&mut |source, path, corners| {
            let codes =
                frame.encode(&Triangle { corners, ..Triangle::default() }.aabb(), COARSE_MAX);
            let codes = codes.map(|ends| ends.map(|code| code as u16));
            unfilled.next().map(|item| *item = Item { codes, source: source as u32, path })
        })?;
        arrange(items, frame.shifts);
        Some(())
    }

    fn write_chunk(
        &self,
        survey: &Survey,
        head: &MeshHead,
        chunk: usize,
        to: &mut Writer<'_>,
    ) -> Option<()> {
        let mut triangles = heapless::Vec::<Triangle, CHUNK>::new();
        for &Item { source, path, .. } in items_of(survey, chunk, to)? {
            triangles
                .push(Triangle { corners: self.piece(source as usize, path)?, source, surface: 0 })
                .ok()?;
        }
        let surfaces =
            to.records::<SurfaceRecord>(head.surfaces_at.get() as usize, survey.surfaces)?;
        for triangle in &mut triangles {
            let material = self.material(triangle.source as usize);
            triangle.surface = surfaces.partition_point(|it| it.material.get() < material) as u16;
        }
        let mut groups = heapless::Vec::<&[Triangle], GROUPS>::new();
        triangles.chunks(8).try_for_each(|group| groups.push(group)).ok()?;
        write_chunk(&groups, true, to)
    }
}

/// The items of one chunk.
fn items_of<'t>(survey: &Survey, chunk: usize, to: &'t mut Writer<'_>) -> Option<&'t [Item]> {
    let count = CHUNK.min(survey.pieces - chunk * CHUNK);
    Some(to.records(survey.items_at() + words_for::<Item>(chunk * CHUNK), count)?)
}
