//! Finding the triangles near a box.

use super::{Chunk, Facet, Mesh};
use crate::math::lanes::{CoarseProbe, FineBoxes, FineProbe};
use crate::math::{Bounds, Point, bits};

impl<'a> Mesh<'a> {
    /// Visits, once each, the triangles that `mask` meets and whose boxes meet `bounds`. Their
    /// corners are given as offsets from `origin`.
    #[inline(never)]
    pub fn near(&self, bounds: &Bounds, origin: Point, mask: u16, visit: &mut dyn FnMut(&Facet)) {
        self.walk_near(bounds, origin, mask, visit);
    }

    /// The same, built around its visitor where flash is plentiful.
    #[inline(always)]
    pub fn each_near(
        &self,
        bounds: &Bounds,
        origin: Point,
        mask: u16,
        mut visit: impl FnMut(&Facet),
    ) {
        if cfg!(jostle_lanes) {
            self.walk_near(bounds, origin, mask, visit)
        } else {
            self.near(bounds, origin, mask, &mut visit)
        }
    }

    #[inline(always)]
    fn walk_near(&self, bounds: &Bounds, origin: Point, mask: u16, mut visit: impl FnMut(&Facet)) {
        let mut facet = Facet::NONE;
        self.chunks_near(bounds, |chunk| {
            let (corner, probe) =
                (chunk.seen_from(origin), FineProbe::within(&chunk.head.frame, bounds));
            chunk.each_slot(
                |boxes| probe.meets(boxes),
                |slot| {
                    if self.read(chunk, slot, &corner, mask, &mut facet) {
                        visit(&facet);
                    }
                },
            );
        });
    }

    /// One of the chunks whose boxes meet `bounds`.
    #[inline(never)]
    pub(crate) fn nth_chunk_near(&self, bounds: &Bounds, mut index: usize) -> Option<Chunk<'a>> {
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
    #[inline(always)]
    pub fn chunks_near(&self, bounds: &Bounds, mut visit: impl FnMut(&Chunk<'a>)) {
        if cfg!(jostle_lanes) {
            self.walk_cells(bounds, &mut visit);
        } else {
            self.walk_cells::<dyn FnMut(&Chunk<'a>)>(bounds, &mut visit);
        }
    }

    #[cfg_attr(jostle_small, inline(never))]
    #[cfg_attr(not(jostle_small), inline(always))]
    fn walk_cells<F: FnMut(&Chunk<'a>) + ?Sized>(&self, bounds: &Bounds, visit: &mut F) {
        if !self.bounds().meets(bounds) {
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
                    for lane in bits(probe.meets(&pack.boxes)) {
                        let start =
                            |axis: usize| u32::from(pack.boxes.rows[axis][0][lane % 4].get());
                        if start(0) >= left
                            && start(2) >= back
                            && let Some(chunk) = &self.chunk(pack.chunks[lane % 4].get())
                        {
                            visit(chunk);
                        }
                    }
                }
            }
        }
    }
}

impl Chunk<'_> {
    /// Visits the slots whose boxes, and whose groups' boxes, are among those that a test gives bits for.
    /// One loop has fewer branches to predict, and two have no 64-bit set for a small processor to work on.
    #[inline(always)]
    pub(super) fn each_slot(
        &self,
        meets: impl Fn(&FineBoxes) -> u32,
        mut visit: impl FnMut(usize),
    ) {
        if cfg!(jostle_lanes) {
            let mut slots = self.slots(meets);
            while slots != 0 {
                visit(slots.trailing_zeros() as usize);
                slots &= slots - 1;
            }
            return;
        }
        for index in bits(meets(&self.head.boxes)) {
            let Some(group) = self.groups.get(index) else { return };
            for lane in bits(meets(&group.boxes)) {
                visit(index * 8 + lane);
            }
        }
    }

    /// A bit for each of those slots.
    #[inline(always)]
    pub(super) fn slots(&self, meets: impl Fn(&FineBoxes) -> u32) -> u64 {
        let mut slots = 0;
        for index in bits(meets(&self.head.boxes)) {
            let Some(group) = self.groups.get(index) else { break };
            slots |= u64::from(meets(&group.boxes)) << (index % 8 * 8);
        }
        slots
    }

    /// A bit for each slot whose box meets `bounds`, for a caller that has no stack for the test.
    #[inline(always)]
    pub(crate) fn slots_near(&self, bounds: &Bounds) -> u64 {
        let probe = FineProbe::within(&self.head.frame, bounds);
        self.slots(|boxes| probe.meets(boxes))
    }
}
