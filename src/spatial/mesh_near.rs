//! Finding the triangles of a mesh that are near a box, through its grid.

use super::ordered::in_order;
use crate::asset::mesh::{Chunk, Mesh, MeshTriangle};
use crate::math::simd::{CoarseProbe, FineProbe};
use crate::math::{Aabb, Point, bits};

impl<'a> Mesh<'a> {
    /// Visits the triangles that `mask` meets and whose AABBs may overlap another, in the order of their
    /// ids. Their corners are given as offsets from `origin`.
    pub fn near(
        &self,
        aabb: &Aabb,
        origin: Point,
        mask: u16,
        mut visit: impl FnMut(&MeshTriangle),
    ) {
        let mut triangle = MeshTriangle::NONE;
        self.chunks_near(aabb, |chunk| {
            let corner = chunk.seen_from(origin);
            chunk.each_slot_near(aabb, |slot| {
                if self.read(chunk, slot, &corner, mask, &mut triangle) {
                    visit(&triangle);
                }
            });
        });
    }

    /// Visits the chunks whose AABBs overlap another, in the order that they are stored in.
    pub fn chunks_near(&self, aabb: &Aabb, mut visit: impl FnMut(&Chunk<'a>)) {
        let each = |at: u32| {
            if let Some(chunk) = &self.chunk(at) {
                visit(chunk);
            }
        };
        in_order(|offer| self.search_cells(aabb, offer), each);
    }

    /// Gives the offset of each of those chunks once, in an order that depends on the AABB.
    pub(super) fn search_cells(&self, aabb: &Aabb, mut offer: impl FnMut(u32)) {
        if !self.bounds().overlaps(aabb) {
            return;
        }
        let probe = CoarseProbe::within(&self.head.frame, aabb);
        let (columns, rows) =
            (self.axis(0).span(probe.limits(0)), self.axis(1).span(probe.limits(2)));
        for z in rows.clone() {
            // A chunk that starts before one of these lines was found in an earlier cell.
            let back = if z > rows.start { self.axis(1).start(z) } else { 0 };
            for x in columns.clone() {
                let left = if x > columns.start { self.axis(0).start(x) } else { 0 };
                for pack in self.cell(x, z) {
                    for lane in probe.meets_from(&pack.boxes, left, back) {
                        offer(pack.chunks[lane % 4].get());
                    }
                }
            }
        }
    }
}

impl Chunk<'_> {
    /// Visits the slots whose boxes may overlap an AABB, in order.
    #[inline]
    pub(crate) fn each_slot_near(&self, aabb: &Aabb, mut visit: impl FnMut(usize)) {
        let probe = FineProbe::within(&self.head.frame, aabb);
        for index in bits(probe.meets(&self.head.boxes)) {
            let Some(group) = self.groups.get(index) else { return };
            bits(probe.meets(&group.boxes)).for_each(|lane| visit(index * 8 + lane));
        }
    }
}
