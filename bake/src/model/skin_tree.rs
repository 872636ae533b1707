//! Building the tree over a skinned model's triangles. It works from the stored influences, so its
//! boxes hold exactly the places that the runtime skins.

use std::collections::{BTreeMap, BTreeSet};

use bytemuck::Zeroable;
use glam::{DAffine3, DVec3};
use jostle::internal::model::{InfluenceRecord, JointBox, Shapes, SkinHead, SkinNode};
use jostle::internal::{Aabb, I32, METRE, Point, U16, U32};

use super::stored::{stored, table, vector};
use crate::import::affine;
use crate::words::Words;

/// The most triangles in a leaf.
const LEAF_TRIANGLES: usize = 6;
/// A node with over this share of its parent's area culls too little to pay for its test, and its
/// children take its place.
const USEFUL_AREA: f64 = 0.3;
/// Each side of a split gets at least one triangle in this many, which bounds the tree's depth.
const BALANCE: usize = 32;

/// The section for a model, unless it has no skinned triangles.
pub(super) fn section(shapes: &Shapes<'_>) -> Option<Words> {
    let mut triangles: Vec<Triangle<'_>> =
        (0..shapes.skinned_triangles().len()).map(|index| Triangle::new(shapes, index)).collect();
    if triangles.is_empty() {
        return None;
    }
    let mut builder = Builder { shapes, words: Words::default(), nodes: Vec::new() };
    let start = builder.words.push(&[SkinHead::zeroed()]);
    let boxes = table(&mut builder.words, &joint_boxes(&triangles));
    builder.add(&mut triangles, None);
    let nodes = table(&mut builder.words, &builder.nodes);
    builder.words.set(start, &[SkinHead { boxes, nodes }]);
    Some(builder.words)
}

struct Triangle<'a> {
    /// Its index among the model's skinned triangles.
    index: u32,
    /// The influences of each corner.
    vertices: [&'a [InfluenceRecord]; 3],
    /// Its corners at rest, in metres.
    corners: [DVec3; 3],
}

impl<'a> Triangle<'a> {
    fn new(shapes: &Shapes<'a>, index: usize) -> Self {
        let vertices = shapes.skinned_triangles()[index].corners.map(|first| {
            let (run, mut sum) = (&shapes.influences()[first.get() as usize..], 0);
            let belongs = |influence: &&InfluenceRecord| {
                let before = sum;
                sum += u32::from(influence.weight.get());
                before < u32::from(InfluenceRecord::WHOLE)
            };
            &run[..run.iter().take_while(belongs).count()]
        });
        let share = |influence: &InfluenceRecord| {
            let place = vector(place(influence)) / f64::from(METRE);
            let weight = f64::from(influence.weight.get()) / f64::from(InfluenceRecord::WHOLE);
            rest(shapes, influence.joint.get()).transform_point3(place) * weight
        };
        let corners = vertices.map(|vertex| vertex.iter().map(share).sum());
        Self { index: index as u32, vertices, corners }
    }

    fn influences(&self) -> impl Iterator<Item = &'a InfluenceRecord> + use<'a> {
        self.vertices.into_iter().flatten()
    }
}

struct Builder<'a> {
    shapes: &'a Shapes<'a>,
    words: Words,
    nodes: Vec<SkinNode>,
}

impl Builder<'_> {
    /// Adds the nodes over some triangles, under a parent of that area or as the root's children.
    fn add(&mut self, triangles: &mut [Triangle<'_>], parent_area: Option<f64>) {
        let joint = heaviest_joint(triangles);
        let axes = rest(self.shapes, joint).matrix3;
        let axes = [axes.x_axis, axes.y_axis, axes.z_axis].map(DVec3::normalize_or_zero);
        let area = triangles.iter().fold(Extent::new(axes), Extent::with).area();
        let is_leaf = triangles.len() <= LEAF_TRIANGLES;
        let is_kept = is_leaf || parent_area.is_some_and(|parent| area <= USEFUL_AREA * parent);
        let index = self.nodes.len();
        if is_kept {
            let listed = triangles.iter().filter(|_| is_leaf).map(|it| U32::new(it.index));
            self.nodes.push(SkinNode {
                boxes: table(&mut self.words, &joint_boxes(triangles)),
                triangles: table(&mut self.words, &listed.collect::<Vec<_>>()),
                skip: U32::new(0),
            });
        }
        if !is_leaf {
            let count = split(triangles, axes, joint);
            let area = if is_kept { area } else { parent_area.unwrap_or(area) };
            let (first, second) = triangles.split_at_mut(count);
            self.add(first, Some(area));
            self.add(second, Some(area));
        }
        if is_kept {
            self.nodes[index].skip = U32::new(self.nodes.len() as u32);
        }
    }
}

/// Sorts triangles for the cheapest split by the surface area heuristic, and gives how many go
/// first. It tries each axis of their heaviest joint, and that joint's weight.
fn split(triangles: &mut [Triangle<'_>], axes: [DVec3; 3], joint: u16) -> usize {
    let sort = |triangles: &mut [Triangle<'_>], order: usize| {
        let key = |triangle: &Triangle<'_>| match axes.get(order) {
            Some(axis) => axis.dot(triangle.corners.iter().sum()),
            None => weight_of(joint, triangle.influences()).into(),
        };
        triangles.sort_by(|a, b| key(a).total_cmp(&key(b)).then(a.index.cmp(&b.index)));
    };
    let (total, least) = (triangles.len(), triangles.len().div_ceil(BALANCE).max(2));
    let mut best = (f64::INFINITY, 0, total / 2);
    for order in 0..=axes.len() {
        sort(triangles, order);
        let (first, last) = (costs(triangles.iter(), axes), costs(triangles.iter().rev(), axes));
        for count in least..=total - least {
            let cost = first[count - 1] + last[total - count - 1];
            if cost < best.0 {
                best = (cost, order, count);
            }
        }
    }
    let (_, order, count) = best;
    sort(triangles, order);
    count
}

/// The cost of a node over the first triangle, over the first two, and so on. Each joint adds a box
/// to test, and a way for the node to grow in a pose.
fn costs<'a>(triangles: impl Iterator<Item = &'a Triangle<'a>>, axes: [DVec3; 3]) -> Vec<f64> {
    let (mut extent, mut joints) = (Extent::new(axes), BTreeSet::new());
    let cost = |(before, triangle): (usize, &Triangle<'_>)| {
        extent = extent.with(triangle);
        joints.extend(triangle.influences().map(|influence| influence.joint.get()));
        extent.area() * (before + 1) as f64 * (joints.len() + 1).pow(2) as f64
    };
    triangles.enumerate().map(cost).collect()
}

/// A box around triangles at rest, along some axes.
#[derive(Clone, Copy)]
struct Extent {
    axes: [DVec3; 3],
    min: DVec3,
    max: DVec3,
}

impl Extent {
    fn new(axes: [DVec3; 3]) -> Self {
        Self { axes, min: DVec3::INFINITY, max: DVec3::NEG_INFINITY }
    }

    fn with(mut self, triangle: &Triangle<'_>) -> Self {
        for corner in triangle.corners {
            let place = DVec3::from(self.axes.map(|axis| axis.dot(corner)));
            (self.min, self.max) = (self.min.min(place), self.max.max(place));
        }
        self
    }

    /// The area of its bounding sphere, to scale. A pose may turn the box any way before the runtime
    /// takes its AABB, so a flat or thin one is worth little more than a cube.
    fn area(&self) -> f64 {
        self.min.distance_squared(self.max)
    }
}

/// A box for each joint that moves a corner of some triangles.
fn joint_boxes(triangles: &[Triangle<'_>]) -> Vec<JointBox> {
    let mut boxes = BTreeMap::<u16, Aabb>::new();
    for influence in triangles.iter().flat_map(Triangle::influences) {
        let place = place(influence);
        let point = Aabb { min: place, max: place };
        boxes.entry(influence.joint.get()).and_modify(|it| *it = it.union(point)).or_insert(point);
    }
    let record = |(joint, Aabb { min, max })| {
        let vertices = triangles.iter().flat_map(|triangle| triangle.vertices);
        let least = vertices.map(|vertex| weight_of(joint, vertex.iter())).min().unwrap_or(0);
        let (joint, least_weight) = (U16::new(joint), U16::new(least as u16));
        let centre = (min + max).map(|sum| sum >> 1);
        let half = max - centre;
        // An `f32` sum is rounded in proportion to its terms, and a transform scales those and
        // this padding alike.
        let padding = (centre.map(i32::abs) + half).map(|farthest| 1 + (farthest >> 19));
        JointBox { centre: stored(centre), half: stored(half + padding), joint, least_weight }
    };
    boxes.into_iter().map(record).collect()
}

fn heaviest_joint(triangles: &[Triangle<'_>]) -> u16 {
    let mut weights = BTreeMap::<u16, u64>::new();
    for influence in triangles.iter().flat_map(Triangle::influences) {
        *weights.entry(influence.joint.get()).or_default() += u64::from(influence.weight.get());
    }
    weights.into_iter().max_by_key(|&(_, weight)| weight).map_or(0, |(joint, _)| joint)
}

fn weight_of<'a>(joint: u16, influences: impl Iterator<Item = &'a InfluenceRecord>) -> u32 {
    influences.filter(|it| it.joint.get() == joint).map(|it| u32::from(it.weight.get())).sum()
}

/// A joint's transform at rest, in metres.
fn rest(shapes: &Shapes<'_>, joint: u16) -> DAffine3 {
    let metres = |number: I32| f64::from(number.get()) / f64::from(METRE);
    let record = shapes.joints().get(usize::from(joint));
    record.map_or(DAffine3::IDENTITY, |record| affine(&record.rest.map(|row| row.map(metres))))
}

fn place(influence: &InfluenceRecord) -> Point {
    influence.place.map(I32::get).into()
}
