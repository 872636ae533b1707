//! Finding the triangles of a mesh that lie along a cast: through the grid if the cast is short, and
//! otherwise down the tree of boxes over the chunks, nearer ones first.
//!
//! The search only culls. Processors differ in which triangles it offers beyond those that the cast
//! meets, and in the order of near ones, so no result may depend on either.

use crate::asset::mesh::{Chunk, MAX_DEPTH, Mesh, MeshTriangle, Node};
use crate::math::simd::{
    COARSE_MAX, Entries, FINE_MAX, FineBoxes, FineProbe, Limit, SlabTest, SweptBox,
};
use crate::math::{Aabb, Arithmetic, METRE, Vec3, bits};

/// A cast no longer than this may go through the grid, which cannot stop at the first hit.
const SHORT: i32 = 4 * METRE;
/// It does if its AABB is also no wider than this along two axes, and so holds little that the cast
/// passes by.
const NARROW: i32 = METRE / 2;
/// The AABB of a short cast grows by this, which is more than any test of it can be off by.
const PADDING: i32 = METRE >> 10;
/// A cast longer than this is cut to the size of the mesh, which keeps the slab test precise.
const LONG: i32 = 128 * METRE;

/// The order in which a cast is given triangles.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CastOrder {
    /// Roughly the nearest first, so that a hit culls most of the rest.
    NearestFirst,
    /// As the level lists them, which is the same on every processor.
    Stored,
}

/// Takes a chunk and a bit for each of its slots that a cast may meet. It gives the distance, in
/// stored units, past which no more are wanted.
type SlotVisitor<'v> = dyn FnMut(&Chunk<'_>, u64) -> i32 + 'v;

impl Mesh<'_> {
    /// Visits, once each, the triangles that `mask` meets and whose AABBs a swept box may meet within
    /// `limit`. Their corners are given as offsets from where it starts.
    ///
    /// The visitor takes the limit and gives it anew, and a negative one ends the search. The result
    /// is the limit as the visitor left it.
    #[inline]
    pub fn cast<S: Arithmetic>(
        &self,
        swept: &SweptBox<S>,
        mut limit: S,
        mask: u16,
        order: CastOrder,
        mut visit: impl FnMut(&MeshTriangle, S) -> S,
    ) -> S {
        self.slots_along(swept, limit, order, &mut |chunk, slots| {
            let mut left = limit;
            self.read_slots(
                chunk,
                slots,
                swept.origin,
                mask,
                #[inline(always)]
                |triangle| {
                    left = visit(triangle, left);
                },
            );
            limit = left;
            limit.to_raw()
        });
        limit
    }

    /// Visits the slots whose boxes a swept box may meet within `limit`.
    fn slots_along<S: Arithmetic>(
        &self,
        swept: &SweptBox<S>,
        limit: S,
        order: CastOrder,
        visit: &mut SlotVisitor<'_>,
    ) {
        let mut length = limit.to_raw();
        if length <= 0 {
            return;
        }
        if length <= SHORT {
            let aabb = swept.bounds(limit).expanded(Vec3::splat(PADDING));
            let Vec3 { x, y, z } = (aabb.max - aabb.min).map(|side| u8::from(side <= NARROW));
            if x + y + z >= 2 {
                return self.slots_in_grid(&aabb, visit);
            }
        } else if length > LONG {
            let Aabb { min, max } = self.bounds().expanded(swept.extent);
            let Vec3 { x, y, z } = (swept.origin - min).zip(max - swept.origin, i32::max);
            length = length.min(x.saturating_add(y).saturating_add(z).max(LONG));
        }
        self.slots_in_tree(&SlabTest::new(swept, length), length, order, visit);
    }

    /// Visits the slots whose boxes may overlap an AABB.
    fn slots_in_grid(&self, aabb: &Aabb, visit: &mut SlotVisitor<'_>) {
        let mut is_over = false;
        self.search_cells(aabb, |at| {
            let Some(chunk) = &self.chunk(at) else { return };
            let probe = FineProbe::within(&chunk.head.frame, aabb);
            let slots = slots_met(chunk, |boxes| probe.meets(boxes));
            is_over = is_over || (slots != 0 && visit(chunk, slots) < 0);
        });
    }

    /// Visits the slots whose boxes pass a slab test within `length`.
    fn slots_in_tree(
        &self,
        test: &SlabTest,
        length: i32,
        order: CastOrder,
        visit: &mut SlotVisitor<'_>,
    ) {
        let probe = test.within(&self.head.frame, COARSE_MAX);
        // The nodes above that have children left to visit.
        let mut path = heapless::Vec::<(&Node, Entries), MAX_DEPTH>::new();
        let (mut at, mut limit) = (self.head.tree_at.get(), test.limit(length));
        // Only damaged bytes that were trusted could use this up.
        for _ in 0..self.words.len() {
            if let Some(node) = self.node(at) {
                let mut entries = probe.entries(&node.boxes, limit);
                if order == CastOrder::Stored {
                    entries.order_by_lane(limit);
                }
                if let Some(lane) = entries.take_nearest(limit) {
                    // A node is pushed and then dropped, since a branch could not be predicted.
                    let depth = path.len() + usize::from(entries.has_any(limit));
                    path.push((node, entries)).ok();
                    path.truncate(depth);
                    at = node.children[lane % 8].get();
                    continue;
                }
            } else if let Some(chunk) = &self.chunk(at) {
                let slots = slots_entered(chunk, test, limit);
                if slots != 0 {
                    limit = test.limit(visit(chunk, slots));
                }
            }
            at = loop {
                let Some((node, entries)) = path.last_mut() else { return };
                let child = entries.take_nearest(limit).map(|lane| node.children[lane % 8].get());
                let is_done = !entries.has_any(limit);
                path.truncate(path.len() - usize::from(is_done));
                if let Some(child) = child {
                    break child;
                }
            };
        }
    }
}

/// A bit for each slot of a chunk whose box is entered within `limit`.
// Inlined, its registers push the tree's out, which makes a ray slower.
#[inline(never)]
fn slots_entered(chunk: &Chunk<'_>, test: &SlabTest, limit: Limit) -> u64 {
    let probe = test.within(&chunk.head.frame, FINE_MAX);
    slots_met(chunk, |boxes| probe.meets(boxes, limit))
}

/// A bit for each slot of a chunk whose box, and whose group's box, passes a test of eight at once.
#[inline]
fn slots_met(chunk: &Chunk<'_>, meets: impl Fn(&FineBoxes) -> u32) -> u64 {
    let groups = bits(meets(&chunk.head.boxes)).map_while(|at| Some((at, chunk.groups.get(at)?)));
    groups.fold(0, |slots, (at, group)| slots | u64::from(meets(&group.boxes)) << (at % 8 * 8))
}
