//! A baked model, read in place: its sphere tree, convex parts, ellipsoids and skin.

mod records;
mod verify;

use bytemuck::Pod;
pub use records::{
    InfluenceRecord, JointRecord, MAX_INFLUENCES, MAX_RADIUS, MODEL_LIMIT, ModelHead, NodeRecord,
    PartRecord, SkinnedTriangle, SphereRecord, Table,
};

use super::blob::{self, Blob};
use super::mesh::{Facet, Mesh, SLOTS, SurfaceRecord};
use super::{record, records};
use crate::math::lanes::{FourPlanes, FourPoints};
use crate::math::{Bounds, Point, Scalar, U32, Vec3};
use crate::status::{Error, require};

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
        let model = Self::read(Blob::open_checked(bytes)?)?;
        require(model.is_sound(), Error::Damaged)?;
        Ok(model)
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
            corners.take(part.corners.into()).map(move |corner| (centre + corner).metres())
        })
    }

    /// How many transforms a pose has. It is zero for a rigid model.
    pub fn bone_count(&self) -> usize {
        self.shapes.joints().len()
    }

    /// The name of a bone in the source file, as UTF-8.
    pub fn bone_name(&self, bone: usize) -> Option<&'a [u8]> {
        let name = self.shapes.table::<u8>(self.shapes.joints().get(bone)?.name);
        name.split_last().map(|(_nul, name)| name)
    }

    /// The triangles of a rigid model, stored as a level's are.
    pub(crate) fn mesh(&self) -> Option<Mesh<'a>> {
        Mesh::new(self.blob.section(blob::MESH)?)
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

    #[inline]
    fn table<T: Pod>(&self, table: Table) -> &'a [T] {
        records(self.words, table.at.get() as usize, table.count.get() as usize).unwrap_or_default()
    }

    /// The convex parts.
    #[inline]
    pub fn parts(&self) -> &'a [PartRecord] {
        self.table(self.head.parts)
    }

    /// The tree over the parts.
    #[inline]
    pub fn nodes(&self) -> &'a [NodeRecord] {
        self.table(self.head.nodes)
    }

    /// The large spheres.
    #[inline]
    pub fn large(&self) -> &'a [SphereRecord] {
        self.table(self.head.large)
    }

    /// The small spheres.
    #[inline]
    pub fn small(&self) -> &'a [SphereRecord] {
        self.table(self.head.small)
    }

    /// The joints, in the skin's order.
    #[inline]
    pub fn joints(&self) -> &'a [JointRecord] {
        self.table(self.head.joints)
    }

    /// What the small spheres of a rigid model list: facets of its mesh.
    #[inline]
    pub fn facet_ids(&self) -> &'a [U32] {
        self.table(self.head.facet_ids)
    }

    /// What those of a skinned model list.
    #[inline]
    pub fn skinned_triangles(&self) -> &'a [SkinnedTriangle] {
        self.table(self.head.skinned_triangles)
    }

    /// The vertices of a skinned model, each a run whose weights sum to one.
    #[inline]
    pub fn influences(&self) -> &'a [InfluenceRecord] {
        self.table(self.head.influences)
    }

    /// The table of surfaces.
    #[inline]
    pub fn surfaces(&self) -> &'a [SurfaceRecord] {
        self.table(self.head.surfaces)
    }

    /// A part's corners, as offsets from its centre.
    #[inline]
    pub fn corners(&self, part: &PartRecord) -> &'a [FourPoints] {
        let fours = usize::from(part.corners).div_ceil(4);
        records(self.words, part.corners_at.get() as usize, fours).unwrap_or_default()
    }

    /// The planes that each layer of a part adds, outermost first. The last are all of its faces.
    #[inline]
    pub fn layers(&self, part: &'a PartRecord) -> impl Iterator<Item = &'a [FourPlanes]> + use<'a> {
        let mut rest: &[FourPlanes] = self.table(part.planes);
        part.layers.iter().map_while(move |&fours| {
            let layer;
            (layer, rest) = rest.split_at_checked(fours.into()).filter(|_| fours > 0)?;
            Some(layer)
        })
    }

    /// The box around the parts, and so around the triangles at rest.
    pub fn part_bounds(&self) -> Bounds {
        bounds(&self.head.part_bounds)
    }

    /// The box around the small spheres at rest.
    pub fn sphere_bounds(&self) -> Bounds {
        bounds(&self.head.sphere_bounds)
    }
}

fn bounds([min, max]: &[[crate::math::I32; 3]; 2]) -> Bounds {
    Bounds { min: Point::load(min), max: Point::load(max) }
}

/// The facet with that id, in the mesh's own space.
#[inline(never)]
pub fn facet(mesh: &Mesh<'_>, id: u32) -> Option<Facet> {
    let (chunk, slot) = (mesh.chunk(id / SLOTS as u32)?, id as usize % SLOTS);
    chunk.facet(slot / 8, slot % 8, chunk.head.frame.corner())
}
