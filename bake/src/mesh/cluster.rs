//! Dividing triangles into chunks, and chunks into groups.
//!
//! Each cut is the one that makes a search cheapest, where the chance that a search meets a box is
//! taken to follow its surface area. Triangles are kept sorted along each axis and by size, so that
//! a cut can also part a few huge triangles from the detail on top of them.

use std::ops::Range;

use jostle::internal::mesh::{MAX_VERTICES, SLOTS};
use jostle::internal::{Aabb, METRE, Triangle};

/// What it costs to enter a chunk, where testing a group costs 1.
const CHUNK_COST: f64 = 4.0;
/// Triangles that fit one chunk are still cut apart if that leaves this much of the cost.
const WORTH_A_CHUNK: f64 = 0.65;
/// Past this depth cuts must be fairly even, which bounds the time that any input takes.
const FREE_DEPTH: u32 = 40;

/// The indices of the triangles in each group of a chunk.
pub(super) type Groups = Vec<Vec<u32>>;

pub(super) fn cluster(triangles: &[Triangle]) -> Vec<Groups> {
    let mut sorter = Sorter::new(triangles);
    let (mut chunks, mut waiting) = (Vec::new(), vec![(0..triangles.len(), 0)]);
    let cost = |count: usize| count.div_ceil(8) as f64 + CHUNK_COST * count.div_ceil(SLOTS) as f64;
    while let Some((run, depth)) = waiting.pop().filter(|(run, _)| !run.is_empty()) {
        let (count, members) = (run.len(), &sorter.orders[0][run.clone()]);
        let fits = count <= SLOTS && count_vertices(triangles, members) <= MAX_VERTICES;
        let whole =
            area(&super::snap::bounds(triangles, if fits { members } else { &[] })) * cost(count);
        let least = if depth > FREE_DEPTH { count / 4 } else { 1 };
        match sorter.best_cut(run.clone(), cost, |left| left.min(count - left) >= least) {
            Some(cut) if !fits || (count > 8 && cut.cost < WORTH_A_CHUNK * whole) => {
                waiting.extend(sorter.apply(run, &cut).map(|half| (half, depth + 1)));
            }
            _ => chunks.push(groups(&mut sorter, run)),
        }
    }
    chunks
}

/// Divides a chunk into as few groups as hold it.
fn groups(sorter: &mut Sorter, chunk: Range<usize>) -> Groups {
    let (mut groups, mut waiting) = (Vec::new(), vec![chunk]);
    while let Some(run) = waiting.pop() {
        let (count, needed) = (run.len(), |count: usize| count.div_ceil(8));
        let wastes_none = |left| needed(left) + needed(count - left) == needed(count);
        match sorter.best_cut(run.clone(), |count| needed(count) as f64, wastes_none) {
            Some(cut) => waiting.extend(sorter.apply(run, &cut)),
            None => groups.push(sorter.orders[0][run].to_vec()),
        }
    }
    groups
}

fn count_vertices(triangles: &[Triangle], which: &[u32]) -> usize {
    let mut all: Vec<_> = which
        .iter()
        .flat_map(|&index| triangles[index as usize].corners.map(|c| c.to_array()))
        .collect();
    all.sort_unstable();
    all.dedup();
    all.len()
}

/// Half the surface area of a box grown by the size of a small search.
pub(super) fn area(bounds: &Aabb) -> f64 {
    let size = (bounds.max - bounds.min).map(|size| f64::from(size) + f64::from(METRE / 4));
    size.x * size.y + size.y * size.z + size.z * size.x
}

/// Where a box comes along X, Y or Z, or in order 3 by size.
pub(super) fn key(bounds: &Aabb, order: usize) -> i32 {
    match order {
        3 => (bounds.max - bounds.min).to_array().into_iter().max().unwrap_or(0),
        axis => bounds.min.to_array()[axis].midpoint(bounds.max.to_array()[axis]),
    }
}

struct Cut {
    order: usize,
    left: usize,
    cost: f64,
}

/// The triangles in four orders. Any run that is still to be cut holds the same ones in each.
struct Sorter {
    boxes: Vec<Aabb>,
    orders: [Vec<u32>; 4],
    goes_left: Vec<bool>,
    right_areas: Vec<f64>,
}

impl Sorter {
    fn new(triangles: &[Triangle]) -> Self {
        let boxes: Vec<Aabb> = triangles.iter().map(Triangle::aabb).collect();
        let orders = [0, 1, 2, 3].map(|order| {
            let mut keyed: Vec<(i32, u32)> =
                boxes.iter().map(|bounds| key(bounds, order)).zip(0..).collect();
            keyed.sort_unstable();
            keyed.into_iter().map(|(_, index)| index).collect()
        });
        Self {
            goes_left: vec![false; boxes.len()],
            right_areas: vec![0.0; boxes.len()],
            boxes,
            orders,
        }
    }

    fn best_cut(
        &mut self,
        run: Range<usize>,
        cost: impl Fn(usize) -> f64,
        allowed: impl Fn(usize) -> bool,
    ) -> Option<Cut> {
        let (mut best, count) = (None::<Cut>, run.len());
        for (order, members) in self.orders.iter().enumerate() {
            let members = &members[run.clone()];
            let box_of = |place: usize| self.boxes[members[place] as usize];
            let mut bounds = box_of(count - 1);
            for left in (1..count).rev() {
                bounds = bounds.union(box_of(left));
                self.right_areas[left] = area(&bounds);
            }
            bounds = box_of(0);
            for left in 1..count {
                bounds = bounds.union(box_of(left - 1));
                let total =
                    area(&bounds) * cost(left) + self.right_areas[left] * cost(count - left);
                // Among equal cuts the most even wins, so that a heap of copies is halved.
                let evener = |best: &Cut| left.abs_diff(count / 2) < best.left.abs_diff(count / 2);
                if best
                    .as_ref()
                    .is_none_or(|best| total < best.cost || (total == best.cost && evener(best)))
                    && allowed(left)
                {
                    best = Some(Cut { order, left, cost: total });
                }
            }
        }
        best
    }

    /// Makes the cut in every order, and gives the right half and then the left.
    fn apply(&mut self, run: Range<usize>, cut: &Cut) -> [Range<usize>; 2] {
        for (place, &index) in self.orders[cut.order][run.clone()].iter().enumerate() {
            self.goes_left[index as usize] = place < cut.left;
        }
        let mut right = Vec::with_capacity(run.len() - cut.left);
        for order in &mut self.orders {
            let (members, mut kept) = (&mut order[run.clone()], 0);
            for place in 0..members.len() {
                if self.goes_left[members[place] as usize] {
                    members[kept] = members[place];
                    kept += 1;
                } else {
                    right.push(members[place]);
                }
            }
            members[kept..].copy_from_slice(&right);
            right.clear();
        }
        [run.start + cut.left..run.end, run.start..run.start + cut.left]
    }
}
