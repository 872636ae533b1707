//! Finding the triangles near a box.

use super::{Chunk, Facet, Mesh};
use crate::math::lanes::{COARSE_MAX, CoarseProbe, FineProbe};
use crate::math::{Bounds, Point, bits};

impl<'a> Mesh<'a> {
    /// Visits, once each, the triangles that `mask` meets and whose boxes meet `bounds`. Their
    /// corners are given as offsets from `origin`.
    #[inline(never)]
    pub fn near(&self, bounds: &Bounds, origin: Point, mask: u16, visit: &mut dyn FnMut(&Facet)) {
        self.walk_near(bounds, origin, mask, visit);
    }

    /// The same, built around its visitor where flash is plentiful.
    #[inline]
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

    #[inline]
    fn walk_near(&self, bounds: &Bounds, origin: Point, mask: u16, mut visit: impl FnMut(&Facet)) {
        self.chunks_near(bounds, |chunk| {
            let probe = FineProbe::within(&chunk.head.frame, bounds);
            let corner = chunk.seen_from(origin);
            for index in bits(probe.meets(&chunk.head.boxes)) {
                let Some(group) = chunk.group(index) else { break };
                for lane in bits(probe.meets(&group.boxes)) {
                    if let Some(mut facet) = chunk.facet(index, lane, corner)
                        && self.admits(&mut facet, mask)
                    {
                        visit(&facet);
                    }
                }
            }
        });
    }

    /// Visits, once each, the chunks whose boxes meet `bounds`.
    #[inline]
    pub fn chunks_near(&self, bounds: &Bounds, mut visit: impl FnMut(&Chunk<'a>)) {
        if !self.bounds().meets(bounds) {
            return;
        }
        let limits = self.head.frame.limits(bounds, COARSE_MAX);
        let probe = CoarseProbe::new(limits);
        let (across, down) = (self.axis(0), self.axis(1));
        let (first_x, last_x) =
            (across.column(COARSE_MAX - limits[0][1]), across.column(limits[0][0]));
        let (first_z, last_z) = (down.column(COARSE_MAX - limits[2][1]), down.column(limits[2][0]));
        for z in first_z..last_z + 1 {
            for x in first_x..last_x + 1 {
                for pack in self.cell(x, z) {
                    for lane in bits(probe.meets(&pack.boxes)) {
                        // A chunk that starts in an earlier cell of this search was visited there.
                        let seen = (x > first_x && pack.boxes.code(lane, 0, 0) < across.start(x))
                            || (z > first_z && pack.boxes.code(lane, 2, 0) < down.start(z));
                        if !seen && let Some(chunk) = self.chunk(pack.chunks[lane & 3].get()) {
                            visit(&chunk);
                        }
                    }
                }
            }
        }
    }
}
