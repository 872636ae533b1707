//! Finding the triangles near a box.

use crate::asset::mesh::{Chunk, Mesh, MeshTriangle};
use crate::math::simd::{CoarseProbe, FineBoxes, FineProbe};
use crate::math::{Aabb, Point, bits};

impl<'a> Mesh<'a> {
    /// Visits, once each, the triangles that `mask` meets and whose boxes meet `bounds`. Their
    /// corners are given as offsets from `origin`.
    pub fn near(
        &self,
        bounds: &Aabb,
        origin: Point,
        mask: u16,
        visit: &mut dyn FnMut(&MeshTriangle),
    ) {
        self.each_near(bounds, origin, mask, visit);
    }

    /// The same, built around its visitor.
    #[cfg(jostle_simd)]
    pub fn each_near(
        &self,
        bounds: &Aabb,
        origin: Point,
        mask: u16,
        mut visit: impl FnMut(&MeshTriangle),
    ) {
        self.chunks_near(bounds, |chunk| match chunk.slots_near(bounds) {
            0 => {}
            slots => self.read_slots(chunk, slots, origin, mask, |facet| visit(facet)),
        });
    }

    /// The same with no 64-bit set for a small processor to work on.
    #[cfg(not(jostle_simd))]
    fn each_near(
        &self,
        bounds: &Aabb,
        origin: Point,
        mask: u16,
        mut visit: impl FnMut(&MeshTriangle),
    ) {
        let mut facet = MeshTriangle::NONE;
        self.chunks_near(bounds, |chunk| {
            let (corner, probe) =
                (chunk.seen_from(origin), FineProbe::within(&chunk.head.frame, bounds));
            for index in bits(probe.meets(&chunk.head.boxes)) {
                let Some(group) = chunk.groups.get(index) else { return };
                for lane in bits(probe.meets(&group.boxes)) {
                    if self.read(chunk, index * 8 + lane, &corner, mask, &mut facet) {
                        visit(&facet);
                    }
                }
            }
        });
    }

    /// One of the chunks whose boxes meet `bounds`.
    pub(crate) fn nth_chunk_near(&self, bounds: &Aabb, mut index: usize) -> Option<Chunk<'a>> {
        let mut found = None;
        self.chunks_near(bounds, |chunk| {
            if index == 0 {
                found = Some(*chunk);
            }
            index = index.wrapping_sub(1);
        });
        found
    }

    /// Visits, once each, the chunks whose boxes meet `bounds`.
    pub fn chunks_near(&self, bounds: &Aabb, mut visit: impl FnMut(&Chunk<'a>)) {
        if cfg!(jostle_simd) {
            self.walk_cells(bounds, &mut visit);
        } else {
            self.walk_cells::<dyn FnMut(&Chunk<'a>)>(bounds, &mut visit);
        }
    }

    fn walk_cells<F: FnMut(&Chunk<'a>) + ?Sized>(&self, bounds: &Aabb, visit: &mut F) {
        if !self.bounds().overlaps(bounds) {
            return;
        }
        let probe = CoarseProbe::within(&self.head.frame, bounds);
        let (columns, rows) =
            (self.axis(0).span(probe.limits(0)), self.axis(1).span(probe.limits(2)));
        for z in rows.clone() {
            // A chunk that starts before one of these was visited in an earlier cell.
            let back = if z > rows.start { self.axis(1).start(z) } else { 0 };
            for x in columns.clone() {
                let left = if x > columns.start { self.axis(0).start(x) } else { 0 };
                for pack in self.cell(x, z) {
                    for lane in probe.meets_from(&pack.boxes, left, back) {
                        if let Some(chunk) = &self.chunk(pack.chunks[lane % 4].get()) {
                            visit(chunk);
                        }
                    }
                }
            }
        }
    }
}

impl Chunk<'_> {
    /// A bit for each slot whose box, and whose group's box, is among those that a test gives bits for.
    pub(super) fn slots(&self, meets: impl Fn(&FineBoxes) -> u32) -> u64 {
        let mut slots = 0;
        for index in bits(meets(&self.head.boxes)) {
            let Some(group) = self.groups.get(index) else { break };
            slots |= u64::from(meets(&group.boxes)) << (index % 8 * 8);
        }
        slots
    }

    /// A bit for each slot whose box meets `bounds`.
    pub(crate) fn slots_near(&self, bounds: &Aabb) -> u64 {
        let probe = FineProbe::within(&self.head.frame, bounds);
        self.slots(|boxes| probe.meets(boxes))
    }
}
