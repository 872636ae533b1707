//! Checking that a mesh is what the searches take it to be: each triangle within the limits, inside
//! its boxes, true to its baked normal, and listed in every cell that it meets. A mesh that passes
//! hides no wall.

use super::normal::normal_fits;
use super::{
    Chunk, ChunkHead, MAX_DEPTH, MAX_EDGE, MAX_WORDS, Mesh, MeshTriangle, NO_CHILD, Node, Pack,
};
use crate::asset::is_in_world;
use crate::math::Aabb;
use crate::math::simd::{COARSE_MAX, Codes, FINE_MAX, FineBoxes, Frame};

/// A frame with cells of `1 << MOST_SHIFT` spans the world.
const MOST_SHIFT: u8 = 24;
/// The same for a frame of coarse codes.
const MOST_COARSE_SHIFT: u8 = 16;

/// The nodes above a chunk, and the lane that is followed in each.
type Path<'a> = heapless::Vec<(&'a Node, usize), MAX_DEPTH>;

fn check(holds: bool) -> Option<()> {
    holds.then_some(())
}

impl Mesh<'_> {
    /// What even a trusted mesh must get right, checked in constant time.
    pub(super) fn head_is_sound(&self) -> bool {
        let [min, max] = &self.head.bounds;
        is_in_world(min)
            && is_in_world(max)
            && is_fit(&self.head.frame, MOST_COARSE_SHIFT)
            && self.words.len() <= MAX_WORDS
    }

    /// Checks everything else, for a blob of that version of the format.
    pub fn is_sound(&self, version: u32) -> bool {
        let known =
            if version == 1 { ChunkHead::WIDE } else { ChunkHead::WIDE | ChunkHead::NORMALS };
        self.check_tables().and_then(|()| self.check_tree()).is_some()
            && self.chunks().all(|chunk| chunk.head.flags & !known == 0)
    }

    fn check_tables(&self) -> Option<()> {
        let head = self.head;
        check(self.objects().len() == head.objects.get() as usize)?;
        for index in 0..head.surfaces.get() {
            let surface = self.find_surface(index)?;
            let plain = if surface.is_one_way() { 0 } else { surface.layers.get() };
            check(head.plain_layers.get() & plain == head.plain_layers.get())?;
        }
        for axis in 0..3 {
            let [min, max] = &head.bounds;
            let cells =
                head.frame.cell(axis, min[axis].get()) | head.frame.cell(axis, max[axis].get());
            check(cells as u32 <= COARSE_MAX)?;
        }
        for which in 0..2 {
            self.check_axis(which)?;
        }
        Some(())
    }

    /// Each column must follow the last, and start where its first code does.
    fn check_axis(&self, which: usize) -> Option<()> {
        let head = &self.head.axes[which % 2];
        let (axis, mut column) = (self.axis(which), 0);
        check(head.shift < 16 && head.lookups.get() > 0)?;
        for index in 0..u32::from(head.lookups.get()) {
            let code = index << head.shift;
            let next = axis.column(code);
            check(next == column || (next == column + 1 && axis.start(next) == code))?;
            column = next;
        }
        check(column + 1 == axis.columns())
    }

    /// The tree must lead to each chunk in turn, and the cells must list nothing else.
    fn check_tree(&self) -> Option<()> {
        let mut path = Path::new();
        let (mut at, mut end) = (self.head.tree_at.get(), self.head.chunks_at.get());
        let mut listings = self.count_listings()?;
        loop {
            if let Some(node) = self.node(at) {
                check(node.children[0].get() != NO_CHILD)?;
                path.push((node, usize::MAX)).ok()?;
            } else if at != NO_CHILD {
                check(at == end)?;
                end = self.check_chunk(at, &path, &mut listings)?;
            }
            let Some((node, lane)) = path.last_mut() else {
                return check(end as usize == self.words.len() && listings == 0);
            };
            *lane = lane.wrapping_add(1);
            at = node.children.get(*lane).map_or(NO_CHILD, |child| child.get());
            if *lane == node.children.len() {
                path.pop();
            }
        }
    }

    /// Checks the chunk that a path leads to, counts its listings off, and gives its end.
    fn check_chunk(&self, at: u32, path: &Path<'_>, listings: &mut usize) -> Option<u32> {
        let (Some(chunk), mut bounds) = (&self.chunk(at), Aabb::EMPTY) else { return None };
        self.check_triangles(chunk, &mut bounds)?;
        let limits = &self.head.frame.limits(&bounds, COARSE_MAX);
        for &(node, lane) in path {
            check(node.boxes.holds(lane, limits))?;
        }
        self.check_listings(at, limits, listings)?;
        Some(chunk.end())
    }

    /// Grows a box around a chunk's triangles, of which there must be some.
    fn check_triangles(&self, chunk: &Chunk<'_>, all: &mut Aabb) -> Option<()> {
        let (head, mut facet, mut slot) = (chunk.head, MeshTriangle::default(), 0);
        check(chunk.groups.len() <= 8 && is_fit(&head.frame, MOST_SHIFT))?;
        while let Some(group) = chunk.groups.get(slot / 8) {
            if group.triangles[slot % 8].get() != 0 {
                chunk.read(slot, &head.frame.corner(), &mut facet)?;
                let bounds = &facet.corners.bounds();
                check(facet.surface < self.head.surfaces.get())?;
                for axis in 0..3 {
                    let (min, max) = (bounds.min.components()[axis], bounds.max.components()[axis]);
                    let [least, most] = &self.head.bounds;
                    check(least[axis].get() <= min && max <= most[axis].get())?;
                    check(max - min <= MAX_EDGE)?;
                }
                if head.flags & ChunkHead::NORMALS != 0 {
                    check(normal_fits(chunk.baked_normal(slot)?, facet.corners.points()))?;
                }
                // A box that is too large would bring a search triangles from far away.
                check(slack(&head.frame, &group.boxes, slot, bounds) == 0)?;
                check(slack(&head.frame, &head.boxes, slot / 8, bounds) >= 0)?;
                all.include_box(bounds);
            }
            slot += 1;
        }
        check(all.min.x <= all.max.x)
    }

    /// Counts off the cells that a chunk meets, each of which must list it with its box.
    fn check_listings(&self, at: u32, limits: &Codes, listings: &mut usize) -> Option<()> {
        let columns = self.axis(0).span(limits[0]);
        for z in self.axis(1).span(limits[2]) {
            for x in columns.clone() {
                check_listed(self.cell(x, z), at, limits)?;
                *listings = listings.wrapping_sub(1);
            }
        }
        Some(())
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

/// A cell's packs must list the chunk at an offset, with the box that has these limits.
fn check_listed(packs: &[Pack], at: u32, limits: &Codes) -> Option<()> {
    let (mut low, mut high) = (0, packs.len() * 4);
    while low < high {
        let middle = (low + high) / 2;
        let (pack, lane) = (packs.get(middle / 4)?, middle % 4);
        let listed = pack.chunks[lane].get();
        if listed == at {
            // The codes that store a box are what is left of the limits for it.
            for (index, row) in pack.boxes.rows.as_flattened().iter().enumerate() {
                let limit = limits.as_flattened().get(index ^ 1)?;
                check(u32::from(row[lane].get()) + limit == COARSE_MAX)?;
            }
            return Some(());
        }
        (low, high) = if listed < at { (middle + 1, high) } else { (low, middle) };
    }
    None
}

fn is_fit(frame: &Frame, most_shift: u8) -> bool {
    let [x, y, z] = frame.shifts;
    x.max(y).max(z) <= most_shift && is_in_world(&frame.origin)
}

/// Zero if the box in a lane is the tightest around `bounds`, and negative if it doesn't hold it.
fn slack(frame: &Frame, boxes: &FineBoxes, lane: usize, bounds: &Aabb) -> i32 {
    let mut slack = 0;
    for axis in 0..3 {
        let [low, high] = &boxes.rows[axis];
        slack |= frame.cell(axis, bounds.min.components()[axis]) - i32::from(low[lane % 8]);
        slack |= FINE_MAX as i32
            - i32::from(high[lane % 8])
            - frame.cell(axis, bounds.max.components()[axis]);
    }
    slack
}
