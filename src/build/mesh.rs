//! The arrays that a level is built from, and its table of surfaces.

use super::writer::Writer;
use crate::asset::mesh::{MAX_SURFACES, MeshHead, SurfaceRecord};
use crate::math::{Scalar, U16, U32, Vec3, WORLD_LIMIT, bits};
use crate::status::{Error, require};

/// Triangles to build a level from.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct MeshDef<'m, S> {
    /// Within 16,000 m of the origin along each axis.
    pub vertices: &'m [Vec3<S>],
    /// The indices of each triangle's corners, anticlockwise from its front. A hit names it by its own index.
    pub triangles: &'m [[u32; 3]],
    /// The material of each triangle, of which 2,048 may differ. With none, all have material 0.
    pub materials: &'m [u16],
    /// What the materials are like. One that is not listed is on layer 1, and stops things from both sides.
    pub surfaces: &'m [Surface],
}

/// What the triangles of one material are like.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Surface {
    /// The material.
    pub material: u16,
    /// A mover or a query meets them when its mask shares a bit with these.
    pub layers: u16,
    /// Whether only their fronts stop anything.
    pub one_way: bool,
}

impl<'m, S: Scalar> MeshDef<'m, S> {
    /// Triangles that all have material 0.
    pub fn new(vertices: &'m [Vec3<S>], triangles: &'m [[u32; 3]]) -> Self {
        Self { vertices, triangles, materials: &[], surfaces: &[] }
    }

    /// Refuses a number or an index that is out of range, and gives how many materials there are.
    pub(super) fn check(&self) -> Result<usize, Error> {
        let numbers: &[S] = bytemuck::must_cast_slice(self.vertices);
        let has_materials =
            self.materials.is_empty() || self.materials.len() == self.triangles.len();
        require(
            has_materials && numbers.iter().all(|number| number.is_within(WORLD_LIMIT)),
            Error::OutOfRange,
        )?;
        require(
            self.triangles
                .as_flattened()
                .iter()
                .all(|&index| (index as usize) < self.vertices.len()),
            Error::OutOfRange,
        )?;
        let mut count = 0;
        self.each_material(&mut |_| count += 1);
        require(count <= MAX_SURFACES, Error::OutOfRange).map(|()| count)
    }

    pub(super) fn material(&self, triangle: usize) -> u16 {
        self.materials.get(triangle).copied().unwrap_or(0)
    }

    /// Visits each material that a triangle has, in order. A set of all would be large for a stack, so each
    /// pass finds those that are near the least that is left.
    fn each_material(&self, each: &mut dyn FnMut(u16)) {
        const WORDS: usize = 32;
        let mut next = Some(self.materials.iter().copied().min().unwrap_or(0));
        while let Some(least) = next.take() {
            let mut found = [0_u32; WORDS];
            found[0] = 1;
            for &material in self.materials.iter().filter(|&&material| material > least) {
                match found.get_mut(usize::from(material - least) / 32) {
                    Some(word) => *word |= 1 << ((material - least) % 32),
                    None => next = Some(next.map_or(material, |next| next.min(material))),
                }
            }
            for (index, &word) in found.iter().enumerate() {
                bits(word).for_each(|bit| each(least + (32 * index + bit) as u16));
            }
        }
    }

    /// Appends the table of so many surfaces, in order of material, and that of the one object.
    pub(super) fn write_tables(
        &self,
        count: usize,
        head: &mut MeshHead,
        to: &mut Writer<'_>,
    ) -> Option<()> {
        (head.surfaces_at, head.surfaces) = (U32::new(to.end() as u32), U16::new(count as u16));
        let table = to.reserve::<SurfaceRecord>(count)?;
        let mut records = table.iter_mut();
        self.each_material(&mut |material| {
            let listed = self.surfaces.iter().find(|surface| surface.material == material);
            let (layers, one_way) = listed.map_or((1, false), |it| (it.layers, it.one_way));
            if let Some(record) = records.next() {
                *record = SurfaceRecord::new(material, layers, one_way);
            }
        });
        head.plain_layers = SurfaceRecord::plain_layers(table);
        (head.objects_at, head.objects) = (to.push([U32::new(0)].into_iter())?, U32::new(1));
        Some(())
    }
}
