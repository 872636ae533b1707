//! A baked model, as a game holds it.

use super::shapes::Shapes;
use super::skin_tree::{SKIN_TREE, SkinTree};
use super::verify;
use crate::asset::blob::{self, Blob};
use crate::asset::mesh::{Mesh, MeshTriangle};
use crate::math::{Point, Scalar, Vec3};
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
        require(
            verify::is_sound(&model.shapes, model.mesh(), model.blob.version()),
            Error::Damaged,
        )?;
        if let Some(words) = model.blob.section(SKIN_TREE) {
            let tree = SkinTree::new(words).ok_or(Error::Damaged)?;
            require(verify::skin_tree_is_sound(&model.shapes, &tree), Error::Damaged)?;
        }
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
        self.shapes.joint_name(self.shapes.joints().get(bone)?)
    }

    /// The triangles of a rigid model, stored as a level's are.
    pub(crate) fn mesh(&self) -> Option<Mesh<'a>> {
        Mesh::new(self.blob.optional(blob::MESH))
    }

    /// The tree over the triangles of a skinned model, unless it was baked without one.
    pub(crate) fn skin_tree(&self) -> Option<SkinTree<'a>> {
        SkinTree::new(self.blob.optional(SKIN_TREE))
    }

    /// A triangle that a small sphere of a rigid model lists.
    pub(crate) fn rigid_triangle(&self, listed: u32) -> Option<MeshTriangle> {
        let id = self.shapes.triangle_ids().get(listed as usize)?.get();
        MeshTriangle::with_id(self.blob.optional(blob::MESH), id)
    }

    /// The index in the source of a triangle that a small sphere lists.
    pub(crate) fn source(&self, listed: u32) -> Option<u32> {
        if let Some(triangle) = self.shapes.skinned_triangles().get(listed as usize) {
            return Some(triangle.source.get());
        }
        Some(self.mesh()?.source(self.shapes.triangle_ids().get(listed as usize)?.get()))
    }
}
