//! Checking that a mesh is what the searches take it to be: each triangle within the limits, inside
//! its boxes, and listed in every cell that it meets. A mesh that passes hides no wall.

use super::{Chunk, Facet, MAX_DEPTH, MAX_EDGE, MAX_WORDS, Mesh, Node};
use crate::asset::record;
use crate::math::lanes::{COARSE_MAX, FINE_MAX, FineBoxes, Frame};
use crate::math::{Bounds, WORLD_LIMIT};

/// A frame with cells of `1 << MOST_SHIFT` spans the world.
const MOST_SHIFT: u8 = 24;

#[inline(always)]
fn check(holds: bool) -> Option<()> {
    holds.then_some(())
}

impl Mesh<'_> {
    /// What even a trusted mesh must get right, checked in constant time.
    pub(super) fn head_is_sound(&self) -> bool {
        let bounds = self.bounds();
        bounds.min.is_within(WORLD_LIMIT)
            && bounds.max.is_within(WORLD_LIMIT)
            && is_in_world(&self.head.frame)
            && self.words.len() <= MAX_WORDS
    }

    /// Checks everything else.
    pub fn is_sound(&self) -> bool {
        self.check_tables().and_then(|()| self.check_tree()).is_some()
    }

    fn check_tables(&self) -> Option<()> {
        let (head, surfaces) = (self.head, self.surfaces());
        check(surfaces.len() == usize::from(head.surfaces.get()))?;
        check(self.objects().len() == head.objects.get() as usize)?;
        for surface in surfaces {
            let plain = if surface.is_one_way() { 0 } else { surface.layers.get() };
            check(head.plain_layers.get() & !plain == 0)?;
        }
        for axis in 0..3 {
            for corner in &head.bounds {
                check(head.frame.cell(axis, corner[axis].get()) as u32 <= COARSE_MAX)?;
            }
        }
        // Each column follows the last, and starts where its first code does.
        for which in 0..2 {
            let (axis, mut column) = (self.axis(which), 0);
            check(head.axes[which].shift < 16 && head.axes[which].lookups.get() > 0)?;
            for index in 0..u32::from(head.axes[which].lookups.get()) {
                let code = index << head.axes[which].shift;
                if axis.column(code) != column {
                    column += 1;
                    check(axis.column(code) == column && axis.start(column) == code)?;
                }
            }
            check(column + 1 == axis.columns())?;
        }
        Some(())
    }

    /// The tree must lead to each chunk in turn, and the cells must list nothing else.
    fn check_tree(&self) -> Option<()> {
        let mut path = heapless::Vec::<(&Node, usize), MAX_DEPTH>::new();
        let (mut at, mut end) = (self.head.tree_at.get(), self.head.chunks_at.get());
        let mut listings = self.count_listings()?;
        while at != 0 {
            let node: &Node = record(self.words, at as usize)?;
            check(is_in_world(&node.frame))?;
            if node.frame.spare == 0 {
                path.push((node, 0)).ok()?;
                at = node.children[0].get();
                continue;
            }
            let (Some(chunk), mut bounds) = (&self.chunk(at), Bounds::EMPTY) else { return None };
            check(at == end)?;
            self.check_triangles(chunk, &mut bounds)?;
            for &(node, lane) in &path {
                check(slack(&node.frame, &node.boxes, lane, &bounds) >= 0)?;
            }
            listings = listings.checked_sub(self.check_listings(at, &bounds)?)?;
            (at, end) = (0, chunk.end());
            while at == 0
                && let Some((node, lane)) = path.last_mut()
            {
                *lane += 1;
                match node.children.get(*lane) {
                    Some(child) => at = child.get(),
                    None => _ = path.pop(),
                }
            }
        }
        check(end as usize == self.words.len() && listings == 0)
    }

    /// Grows a box around a chunk's triangles, of which there must be some.
    #[inline(never)]
    fn check_triangles(&self, chunk: &Chunk<'_>, all: &mut Bounds) -> Option<()> {
        let (head, mut facet) = (chunk.head, Facet::default());
        let (corner, whole) = (head.frame.corner(), self.bounds());
        check(chunk.groups.len() <= 8)?;
        for slot in 0..chunk.groups.len() * 8 {
            let (group, lane) = (chunk.groups.get(slot / 8)?, slot % 8);
            if group.triangles[lane].get() != 0 {
                chunk.read(slot, &corner, &mut facet)?;
                let bounds = &facet.corners.bounds();
                check(
                    whole.holds(bounds)
                        && (bounds.max - bounds.min).is_within(MAX_EDGE)
                        && facet.surface < self.head.surfaces.get()
                        // A box that is too large would bring a search triangles from far away.
                        && slack(&head.frame, &group.boxes, lane, bounds) == 0
                        && slack(&head.frame, &head.boxes, slot / 8, bounds) >= 0,
                )?;
                all.take_all(bounds);
            }
        }
        check(all.min.x <= all.max.x)
    }

    /// Gives how many cells a chunk meets, if each of them lists it with its box.
    #[inline(never)]
    fn check_listings(&self, at: u32, bounds: &Bounds) -> Option<usize> {
        let (limits, mut count) = (self.head.frame.limits(bounds, COARSE_MAX), 0);
        for z in self.axis(1).span(limits[2]) {
            for x in self.axis(0).span(limits[0]) {
                let packs = self.cell(x, z);
                let pack = packs.get(packs.partition_point(|pack| pack.chunks[3].get() < at))?;
                let lane = pack.chunks.iter().position(|listed| listed.get() == at)?;
                // The codes that store a box are what is left of the limits for it.
                for (rows, [high, low]) in pack.boxes.rows.iter().zip(&limits) {
                    let code = |end: usize| u32::from(rows[end][lane % 4].get());
                    check(code(0) + low == COARSE_MAX && code(1) + high == COARSE_MAX)?;
                }
                count += 1;
            }
        }
        Some(count)
    }

    /// How many chunks the cells list.
    fn count_listings(&self) -> Option<usize> {
        let (mut count, mut room) = (0, self.words.len());
        for cell in 0..self.axis(0).columns() * self.axis(1).columns() {
            for pack in self.cell(cell, 0) {
                // Cells that shared packs could make this take far longer than the blob is long.
                room = room.checked_sub(1)?;
                for at in &pack.chunks {
                    count += usize::from(at.get() != u32::MAX);
                }
            }
        }
        Some(count)
    }
}

fn is_in_world(frame: &Frame) -> bool {
    frame.corner().is_within(WORLD_LIMIT) && frame.shifts.iter().all(|&shift| shift <= MOST_SHIFT)
}

/// Zero if the box in a lane is the tightest around `bounds`, and negative if it doesn't hold it.
#[inline(never)]
fn slack(frame: &Frame, boxes: &FineBoxes, lane: usize, bounds: &Bounds) -> i32 {
    let mut slack = 0;
    for axis in 0..3 {
        let [low, high] = &boxes.rows[axis];
        slack |= frame.cell(axis, bounds.min.parts()[axis]) - i32::from(low[lane % 8]);
        slack |= FINE_MAX as i32
            - i32::from(high[lane % 8])
            - frame.cell(axis, bounds.max.parts()[axis]);
    }
    slack
}
