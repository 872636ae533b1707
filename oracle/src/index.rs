//! A tree of boxes. It only saves time: it visits what a loop over every box would accept.

use crate::vector::Vector;

/// A box along the axes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min: Vector,
    pub max: Vector,
}

impl Bounds {
    pub fn point(point: Vector) -> Self {
        Self { min: point, max: point }
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.zip(other.min, f64::min), max: self.max.zip(other.max, f64::max) }
    }

    pub fn moved(self, by: Vector) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - Vector([by; 3]), max: self.max + Vector([by; 3]) }
    }

    pub fn meets(&self, other: &Self) -> bool {
        let on = |i: usize| (self.min.0[i] <= other.max.0[i]) & (other.min.0[i] <= self.max.0[i]);
        on(0) & on(1) & on(2)
    }

    /// Whether a ray comes into the box within `length`.
    pub fn meets_ray(&self, from: Vector, direction: Vector, length: f64) -> bool {
        let (mut enter, mut leave) = (0.0, length);
        for i in 0..3 {
            let (low, high) = (self.min.0[i] - from.0[i], self.max.0[i] - from.0[i]);
            if direction.0[i] != 0.0 {
                let (a, b) = (low / direction.0[i], high / direction.0[i]);
                (enter, leave) = (a.min(b).max(enter), a.max(b).min(leave));
            } else if low > 0.0 || high < 0.0 {
                return false;
            }
        }
        enter <= leave
    }
}

/// The tree in depth-first order.
#[derive(Clone, Debug)]
pub(crate) struct Index(Vec<Node>);

#[derive(Clone, Debug)]
struct Node {
    bounds: Bounds,
    /// How many nodes this one and those under it are. A leaf is 1.
    span: usize,
    /// What a leaf stands for.
    item: usize,
}

impl Index {
    pub fn new(mut items: Vec<(usize, Bounds)>) -> Self {
        let mut index = Self(Vec::with_capacity(2 * items.len()));
        index.add(&mut items);
        index
    }

    /// Calls `visit` with each item whose box passes `test`, which must pass any larger box too.
    pub fn visit(&self, test: impl Fn(&Bounds) -> bool, mut visit: impl FnMut(usize)) {
        let mut at = 0;
        while let Some(node) = self.0.get(at) {
            let passes = test(&node.bounds);
            if passes && node.span == 1 {
                visit(node.item);
            }
            at += if passes { 1 } else { node.span };
        }
    }

    fn add(&mut self, items: &mut [(usize, Bounds)]) {
        let Some(bounds) = items.iter().map(|item| item.1).reduce(Bounds::union) else { return };
        self.0.push(Node { bounds, span: 2 * items.len() - 1, item: items[0].0 });
        let middle = |item: &(usize, Bounds)| item.1.min + item.1.max;
        let middles = items.iter().map(|item| Bounds::point(middle(item))).reduce(Bounds::union);
        let (Some(middles), half @ 1..) = (middles, items.len() / 2) else { return };
        let spread = (middles.max - middles.min).0;
        let axis = (1..3).fold(0, |best, i| if spread[i] > spread[best] { i } else { best });
        items.select_nth_unstable_by(half, |a, b| middle(a).0[axis].total_cmp(&middle(b).0[axis]));
        let (low, high) = items.split_at_mut(half);
        self.add(low);
        self.add(high);
    }
}
