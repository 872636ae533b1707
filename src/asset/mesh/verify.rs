//! Checking that a mesh is what the searches take it to be: each triangle within the limits, inside
//! its boxes, true to its baked normal, and listed in every cell that it meets. A mesh that passes
//! hides no wall.

use super::chunk::{Chunk, ChunkHead, MeshTriangle};
use super::grid::Pack;
use super::head::{MAX_EDGE, SurfaceRecord, frame_is_sound};
use super::normal::normal_fits;
use super::tree::{MAX_DEPTH, NO_CHILD, Node};
use super::view::Mesh;
use crate::math::Aabb;
use crate::math::simd::{COARSE_MAX, Codes, FINE_MAX, FineBoxes, Frame};

/// A chunk's frame with cells of `1 << MAX_SHIFT` spans the world.
const MAX_SHIFT: u8 = 24;

/// The nodes above a chunk, and the lane that is followed in each.
type Path<'a> = heapless::Vec<(&'a Node, usize), MAX_DEPTH>;

fn check(holds: bool) -> Option<()> {
    holds.then_some(())
}

impl Mesh<'_> {
    /// Checks all that [`Mesh::new`] does not, for a blob of that version of the format.
    pub fn is_sound(&self, version: u32) -> bool {
        let known =
            if version == 1 { ChunkHead::WIDE } else { ChunkHead::WIDE | ChunkHead::NORMALS };
        self.check_tables().and_then(|()| self.check_tree()).is_some()
            && self.chunks().all(|chunk| chunk.head.flags & !known == 0)
    }

    fn check_tables(&self) -> Option<()> {
        let head = self.head;
        check(self.objects().len() == head.objects.get() as usize)?;
        check(self.surfaces().len() == usize::from(head.surfaces.get()))?;
        check(head.plain_layers.get() & !SurfaceRecord::plain_layers(self.surfaces()).get() == 0)?;
        for axis in 0..3 {
            let [min, max] = &head.bounds;
            let cells =
                head.frame.cell(axis, min[axis].get()) | head.frame.cell(axis, max[axis].get());
            check(cells as u32 <= COARSE_MAX)?;
        }
        self.check_axis(0)?;
        self.check_axis(1)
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
                let chunk = self.chunk(at)?;
                listings = listings.checked_sub(self.check_chunk(&chunk, &path)?)?;
                end = chunk.end();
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

    /// Checks the chunk that a path leads to, and gives how many cells list it.
    fn check_chunk(&self, chunk: &Chunk<'_>, path: &Path<'_>) -> Option<usize> {
        let limits = self.head.frame.limits(&self.check_triangles(chunk)?, COARSE_MAX);
        check(path.iter().all(|&(node, lane)| node.boxes.holds(lane, &limits)))?;
        let (columns, rows) = (self.axis(0).span(limits[0]), self.axis(1).span(limits[2]));
        for z in rows.clone() {
            for x in columns.clone() {
                check_listed(self.cell(x, z), chunk.at, &limits)?;
            }
        }
        Some(columns.len() * rows.len())
    }

    /// Checks a chunk's triangles, of which there must be some, and gives the box around them.
    fn check_triangles(&self, chunk: &Chunk<'_>) -> Option<Aabb> {
        let (head, mut all) = (chunk.head, Aabb::EMPTY);
        check(chunk.groups.len() <= 8 && frame_is_sound(&head.frame, MAX_SHIFT))?;
        for (index, group) in chunk.groups.iter().enumerate() {
            for lane in (0..8).filter(|&lane| group.triangles[lane % 8].get() != 0) {
                let slot = 8 * index + lane;
                let triangle = chunk.triangle(slot, head.frame.corner())?;
                let bounds = self.check_limits(&triangle)?;
                if head.flags & ChunkHead::NORMALS != 0 {
                    check(normal_fits(chunk.baked_normal(slot)?, triangle.corners.points()))?;
                }
                // A box that is too large would bring a search triangles from far away.
                check(slack(&head.frame, &group.boxes, lane, &bounds).all(|cells| cells == 0))?;
                check(slack(&head.frame, &head.boxes, index, &bounds).all(|cells| cells >= 0))?;
                all.include_box(&bounds);
            }
        }
        (all != Aabb::EMPTY).then_some(all)
    }

    /// Checks a triangle's surface, place and size, and gives the box around it.
    fn check_limits(&self, triangle: &MeshTriangle) -> Option<Aabb> {
        let bounds = triangle.corners.bounds();
        check(triangle.surface < self.head.surfaces.get() && self.bounds().contains(&bounds))?;
        ((bounds.max - bounds.min).max_abs() <= MAX_EDGE).then_some(bounds)
    }

    /// How many chunks the cells list.
    fn count_listings(&self) -> Option<usize> {
        let (mut count, mut room) = (0, self.words.len());
        for cell in 0..self.axis(0).columns() * self.axis(1).columns() {
            for pack in self.cell(cell, 0) {
                // Cells that shared packs could make this take far longer than the blob is long.
                room = room.checked_sub(1)?;
                count += pack.chunks.iter().filter(|at| at.get() != u32::MAX).count();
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
            let codes = limits.map(|[high, low]| [COARSE_MAX - low, COARSE_MAX - high]);
            return check(pack.boxes.get(lane) == codes);
        }
        (low, high) = if listed < at { (middle + 1, high) } else { (low, middle) };
    }
    None
}

/// For each side of the box in a lane, how many cells it lies outside the tightest box around
/// `bounds`.
fn slack(
    frame: &Frame,
    boxes: &FineBoxes,
    lane: usize,
    bounds: &Aabb,
) -> impl Iterator<Item = i32> {
    let codes = boxes.get(lane);
    let sides = |axis: usize, min: i32, max: i32| {
        let [low, high] = codes[axis].map(|code| code as i32);
        [frame.cell(axis, min) - low, FINE_MAX as i32 - high - frame.cell(axis, max)]
    };
    let Aabb { min, max } = bounds;
    [sides(0, min.x, max.x), sides(1, min.y, max.y), sides(2, min.z, max.z)].into_iter().flatten()
}
