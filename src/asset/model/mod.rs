//! A baked model, read in place: its sphere tree, convex parts, ellipsoids and skin.

mod records;
mod verify;

use bytemuck::Pod;
pub use records::{
    CutRecord, InfluenceRecord, JointRecord, MAX_INFLUENCES, MAX_RADIUS, MODEL_LIMIT, ModelHead,
    PartRecord, SkinnedTriangle, SphereRecord, Table,
};

use super::blob::{self, Blob};
use super::mesh::{Chunk, Mesh, MeshTriangle, SLOTS, SurfaceRecord};
use super::record;
use crate::math::simd::{FourPlanes, FourPoints};
use crate::math::{Point, Scalar, U32, Vec3};
use crate::status::{Error, borrowed, require};

/// A baked model. It borrows its blob and copies nothing, so any number of users share its bytes.
#[derive(Clone, Copy, Debug)]
pub struct Model<'a> {
    pub(crate) blob: Blob<'a>,
    pub(crate) shapes: Shapes<'a>,
}

impl<'a> Model<'a> {
    /// Opens a blob and verifies all of it, in time that grows with its length.
    ///
    /// The bytes must start at a multiple of 4: see [`include_blob!`](crate::include_blob).
    pub fn load(bytes: &'a [u8]) -> Result<Self, Error> {
        let model = Self::read(Blob::open_checked(bytes)?);
        require(borrowed(&model)?.is_sound(), Error::Damaged)?;
        model
    }

    /// Opens a blob that the game trusts, in constant time.
    ///
    /// Damage that this misses gives wrong answers, and never a read outside the blob.
    pub fn load_trusted(bytes: &'a [u8]) -> Result<Self, Error> {
        Self::read(Blob::open(bytes)?)
    }

    pub(crate) fn read(blob: Blob<'a>) -> Result<Self, Error> {
        let words = blob.section(blob::MODEL).ok_or(Error::WrongKind)?;
        Ok(Self { blob, shapes: Shapes::new(words).ok_or(Error::Damaged)? })
    }

    /// Names the blob in a snapshot. It depends only on the blob's bytes.
    pub fn id(&self) -> u32 {
        self.blob.id()
    }

    /// How many convex parts it has, from 1 to 32.
    pub fn part_count(&self) -> usize {
        self.shapes.parts().len()
    }

    /// The corners of a part, in the model's own space. There are none past the last part.
    pub fn part_corners<S: Scalar>(
        &self,
        part: usize,
    ) -> impl Iterator<Item = Vec3<S>> + use<'a, S> {
        let shapes = self.shapes;
        shapes.parts().get(part).into_iter().flat_map(move |part| {
            let corners =
                shapes.corners(part).iter().flat_map(|four| [0, 1, 2, 3].map(|i| four.point(i)));
            let centre = Point::load(&part.centre);
            corners
                .take(part.corner_count.get() as usize)
                .map(move |corner| (centre + corner).metres())
        })
    }

    /// How many transforms a pose has. It is zero for a rigid model.
    pub fn bone_count(&self) -> usize {
        self.shapes.joints().len()
    }

    /// The name of a bone in the source file, as UTF-8.
    pub fn bone_name(&self, bone: usize) -> Option<&'a [u8]> {
        let name: &[u8] =
            bytemuck::must_cast_slice(self.shapes.words(&self.shapes.joints().get(bone)?.name));
        let mut length = 0;
        while *name.get(length)? != 0 {
            length += 1;
        }
        name.get(..length)
    }

    /// The triangles of a rigid model, stored as a level's are.
    pub(crate) fn mesh(&self) -> Option<Mesh<'a>> {
        Mesh::new(self.blob.optional(blob::MESH))
    }

    /// The corners and surface of a triangle that a small sphere of a rigid model lists.
    pub(crate) fn facet(&self, listed: usize, corners: &mut [Point; 3]) -> Option<u16> {
        let id = self.shapes.facet_ids().get(listed)?.get();
        let chunk = Chunk::new(self.blob.optional(blob::MESH), id / SLOTS as u32);
        let (chunk, mut facet) = (chunk.as_ref()?, MeshTriangle::default());
        chunk.read(id as usize % SLOTS, &chunk.head.frame.corner(), &mut facet)?;
        #[expect(clippy::needless_range_loop, reason = "an iterator takes more code")]
        for index in 0..3 {
            corners[index] = facet.corners.point(index);
        }
        Some(facet.surface)
    }

    /// The index in the source of a triangle that a small sphere lists.
    pub(crate) fn source(&self, listed: u32) -> Option<u32> {
        if let Some(triangle) = self.shapes.skinned_triangles().get(listed as usize) {
            return Some(triangle.source.get());
        }
        Some(self.mesh().as_ref()?.source(self.shapes.facet_ids().get(listed as usize)?.get()))
    }
}

/// A view of a model section. A table that is not within it is empty.
#[derive(Clone, Copy, Debug)]
pub struct Shapes<'a> {
    /// Its first record.
    pub head: &'a ModelHead,
    words: &'a [U32],
}

impl<'a> Shapes<'a> {
    /// A view of the section with these words, if it has a head.
    pub fn new(words: &'a [U32]) -> Option<Self> {
        Some(Self { head: record(words, 0)?, words })
    }

    fn words(&self, table: &Table) -> &'a [U32] {
        self.words.get(table.start.get() as usize..table.end.get() as usize).unwrap_or(&[])
    }

    /// Records of that many words each.
    fn table<T: Pod, const WORDS: usize>(&self, table: &Table) -> &'a [T] {
        const { assert!(size_of::<T>() == 4 * WORDS) };
        bytemuck::must_cast_slice(self.words(table).as_chunks::<WORDS>().0)
    }

    /// The convex parts.
    pub fn parts(&self) -> &'a [PartRecord] {
        self.table::<_, 16>(&self.head.parts)
    }

    /// The tree over the parts.
    pub fn cuts(&self) -> &'a [CutRecord] {
        self.table::<_, 5>(&self.head.cuts)
    }

    /// The large spheres.
    pub fn large(&self) -> &'a [SphereRecord] {
        self.table::<_, 8>(&self.head.large)
    }

    /// The small spheres.
    pub fn small(&self) -> &'a [SphereRecord] {
        self.table::<_, 8>(&self.head.small)
    }

    /// The joints, in the skin's order.
    pub fn joints(&self) -> &'a [JointRecord] {
        self.table::<_, 14>(&self.head.joints)
    }

    /// What the small spheres of a rigid model list: facets of its mesh.
    pub fn facet_ids(&self) -> &'a [U32] {
        self.table::<_, 1>(&self.head.facet_ids)
    }

    /// What those of a skinned model list.
    pub fn skinned_triangles(&self) -> &'a [SkinnedTriangle] {
        self.table::<_, 5>(&self.head.skinned_triangles)
    }

    /// A bound on what the small spheres list, so that a search of a damaged blob ends.
    pub fn most_listed(&self) -> u32 {
        self.words.len() as u32
    }

    /// The vertices of a skinned model, each a run whose weights sum to one.
    pub fn influences(&self) -> &'a [InfluenceRecord] {
        self.table::<_, 4>(&self.head.influences)
    }

    /// The table of surfaces.
    pub fn surfaces(&self) -> &'a [SurfaceRecord] {
        self.table::<_, 2>(&self.head.surfaces)
    }

    /// A part's corners, as offsets from its centre.
    pub fn corners(&self, part: &PartRecord) -> &'a [FourPoints] {
        self.table::<_, 12>(&part.corners)
    }

    /// The planes of one of a part's layers.
    pub fn planes(&self, layer: &Table) -> &'a [FourPlanes] {
        self.table::<_, 16>(layer)
    }
}

/// The facet with that id, in the mesh's own space.
pub fn facet(mesh: &Mesh<'_>, id: u32) -> Option<MeshTriangle> {
    let (chunk, slot) = (mesh.chunk(id / SLOTS as u32)?, id as usize % SLOTS);
    chunk.facet(slot / 8, slot % 8, chunk.head.frame.corner())
}
