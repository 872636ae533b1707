//! The tree of boxes over the chunks, which casts go down.

use jostle::internal::mesh::{MAX_DEPTH, NO_CHILD, Node};
use jostle::internal::{Aabb, COARSE_MAX, Frame, TreeBoxes, U32, words_for};

use super::cluster::area;
use crate::words::Words;

/// A chunk, or a node with the box around all its chunks.
pub(super) enum Tree {
    /// For a level of triggers alone.
    Empty,
    Chunk(usize),
    Node(Vec<(Aabb, Tree)>),
}

impl Tree {
    /// The tree over chunks with these boxes.
    pub(super) fn new(boxes: &[Aabb]) -> Self {
        Self::over(boxes, (0..boxes.len()).collect(), MAX_DEPTH as u32)
    }

    /// Cuts the child that a cast is likeliest to meet, until there are eight.
    fn over(boxes: &[Aabb], chunks: Vec<usize>, depth: u32) -> Self {
        match chunks[..] {
            [] => return Self::Empty,
            [only] => return Self::Chunk(only),
            _ => {}
        }
        // Any cuts leave the rest of the depth enough room, unless the chunks nearly fill it.
        let is_tight = chunks.len() > 8_usize.pow(depth - 1);
        let (around, mut children) = (|chunks: &[usize]| around(boxes, chunks), vec![chunks]);
        while children.len() < 8 {
            let weight = |chunks: &[usize]| {
                if is_tight { chunks.len() as f64 } else { area(&around(chunks)) }
            };
            let cuttable = children.iter_mut().filter(|chunks| chunks.len() > 1);
            let Some(chunks) = cuttable.max_by(|a, b| weight(a).total_cmp(&weight(b))) else {
                break;
            };
            let left = best_cut(boxes, chunks, is_tight);
            let right = chunks.split_off(left);
            children.push(right);
        }
        let child = |chunks: Vec<usize>| (around(&chunks), Self::over(boxes, chunks, depth - 1));
        Self::Node(children.into_iter().map(child).collect())
    }

    /// The chunks, depth first.
    pub(super) fn order(&self) -> Vec<usize> {
        match self {
            Self::Empty => Vec::new(),
            Self::Chunk(chunk) => vec![*chunk],
            Self::Node(children) => children.iter().flat_map(|(_, child)| child.order()).collect(),
        }
    }

    /// Makes room for the nodes, and gives the offset of the first.
    pub(super) fn reserve(&self, words: &mut Words) -> u32 {
        let at = words.end();
        if let Self::Node(children) = self {
            words.push(&[<Node as bytemuck::Zeroable>::zeroed()]);
            children.iter().for_each(|(_, child)| _ = child.reserve(words));
        }
        at
    }

    /// Writes the nodes from offset `next` on, given the chunks' offsets in order, and gives its own.
    pub(super) fn fill(
        &self,
        frame: &Frame,
        next: &mut u32,
        chunks: &mut dyn Iterator<Item = U32>,
        words: &mut Words,
    ) -> U32 {
        let Self::Node(children) = self else { return chunks.next().unwrap_or(U32::new(NO_CHILD)) };
        let at = U32::new(*next);
        *next += words_for::<Node>(1) as u32;
        let mut node = Node { boxes: TreeBoxes::EMPTY, children: [U32::new(NO_CHILD); 8] };
        for (lane, (bounds, child)) in children.iter().enumerate() {
            node.boxes.set(lane, frame.encode(bounds, COARSE_MAX));
            node.children[lane] = child.fill(frame, next, chunks, words);
        }
        words.set(at, &[node]);
        at
    }
}

fn around(boxes: &[Aabb], chunks: &[usize]) -> Aabb {
    chunks.iter().map(|&chunk| boxes[chunk]).reduce(Aabb::union).unwrap_or_default()
}

/// Sorts chunks by place or by size, and gives where to cut them: in the middle if `evenly`, or else
/// where a cast has least to do.
fn best_cut(boxes: &[Aabb], chunks: &mut [usize], evenly: bool) -> usize {
    let sort = |chunks: &mut [usize], order: usize| {
        chunks.sort_unstable_by_key(|&chunk| (super::cluster::key(&boxes[chunk], order), chunk));
    };
    let (count, mut best) = (chunks.len(), (f64::MAX, 0, 1));
    for order in 0..4 {
        sort(chunks, order);
        let grow = |all: &mut Option<Aabb>, &chunk: &usize| {
            Some(area(all.insert(all.unwrap_or(boxes[chunk]).union(boxes[chunk]))))
        };
        let lefts: Vec<f64> = chunks.iter().scan(None, grow).collect();
        let rights: Vec<f64> = chunks.iter().rev().scan(None, grow).collect();
        for left in (1..count).filter(|&left| !evenly || left == count / 2) {
            // A little over the count, so that a heap of copies is halved.
            let side = |areas: &[f64], count: usize| {
                areas[count - 1] * count as f64 * (1.0 + count as f64 * 1e-6)
            };
            let cost = side(&lefts, left) + side(&rights, count - left);
            if cost < best.0 {
                best = (cost, order, left);
            }
        }
    }
    sort(chunks, best.1);
    best.2
}
