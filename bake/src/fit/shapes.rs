//! What fitting gives: plain shapes in f64.

use glam::DVec3;

use super::geometry::Ball;

/// Every collision form of one model.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// The sphere tree; never empty. Every face of a solid or convex object is listed by exactly
    /// one small sphere.
    pub spheres: Vec<LargeSphere>,
    /// From 1 to 32 convex parts, which may overlap. Their union holds every listed face. Those of
    /// a skinned model fit its rest pose.
    pub parts: Vec<Part>,
    /// A BSP tree over `parts`: at most 31 nodes, the root first and children after their parent.
    /// It is empty when no plane would drop a part.
    pub tree: Vec<PartNode>,
    /// Holds every part.
    pub outer: Ellipsoid,
    /// Lies within the union of the parts.
    pub inner: Ellipsoid,
    /// How far the small spheres stand out from the mesh.
    pub sphere_excess: Excess,
    /// How far the parts stand out from the mesh.
    pub part_excess: Excess,
}

/// A sphere of the tree. It has one radius for each of its two jobs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sphere {
    /// Its centre, in the rest pose.
    pub centre: [f64; 3],
    /// Its size as a stand-in for the body. Fitted small spheres of this radius cover the mesh
    /// between them, and a large one holds its small ones.
    pub radius: f64,
    /// Its size as an index: within this distance lies the whole of every triangle listed under
    /// it. Never less than `radius`.
    pub reach: f64,
    /// The joint that it follows, in the skin's order, or none if it stays still in the model.
    ///
    /// A pose takes the centre through the inverse of that joint's rest transform and then through
    /// its posed transform. The radii don't change.
    pub bone: Option<u16>,
}

impl Sphere {
    pub(super) fn body(&self) -> Ball {
        Ball { centre: self.centre.into(), radius: self.radius }
    }
}

/// A sphere that lists small ones.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LargeSphere {
    /// Where it is.
    pub sphere: Sphere,
    /// At least one. All follow the same bone as this sphere.
    pub small: Vec<SmallSphere>,
}

/// A sphere that lists triangles.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SmallSphere {
    /// Where it is.
    pub sphere: Sphere,
    /// Ascending indices into [`Scene::faces`](crate::Scene::faces), degenerate faces included.
    /// It may be empty, where the sphere covers only part of triangles that others list.
    pub triangles: Vec<u32>,
}

/// The points `p` with `normal · p = offset`. Those with less are behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Plane {
    /// Of unit length.
    pub normal: [f64; 3],
    /// Its signed distance from the origin.
    pub offset: f64,
}

impl Plane {
    /// How far `point` is before the plane; negative behind it.
    pub fn distance(&self, point: [f64; 3]) -> f64 {
        let [x, y, z] = self.normal;
        x * point[0] + y * point[1] + z * point[2] - self.offset
    }
}

/// A convex polyhedron with some volume.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    /// Its corners: from 4 to 64.
    pub vertices: Vec<[f64; 3]>,
    /// For each of [`Part::planes`], the indices of its corners, anticlockwise seen from outside.
    /// Every edge appears in two faces, once each way.
    pub faces: Vec<Vec<u8>>,
    /// From 1 to 4 convex bounds with outward normals, each holding the next.
    ///
    /// The first is an oriented box, as three pairs of opposite planes. The last is the part's own
    /// faces, at most 124 planes. A layer between them starts with the planes of the one before, so
    /// a test that has passed those can skip them. A part that is a box has just one layer.
    pub layers: Vec<Vec<Plane>>,
}

impl Part {
    /// The planes of its own faces.
    pub fn planes(&self) -> &[Plane] {
        self.layers.last().map_or(&[], Vec::as_slice)
    }

    pub(super) fn points(&self) -> Vec<DVec3> {
        self.vertices.iter().map(|&vertex| vertex.into()).collect()
    }
}

/// A plane of the tree over the parts. Index 0 of each pair is behind it, and index 1 before it.
///
/// A shape whose every point is more than `slack` to one side can touch, of the parts that came to
/// this node, only that side's set. Any other shape goes down both sides.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PartNode {
    /// The dividing plane.
    pub plane: Plane,
    /// How far a part may cross into a side whose set leaves it out.
    pub slack: f64,
    /// The parts that reach each side, with bit `i` for part `i`. Together they are the set that
    /// came to this node: at the root, all parts.
    pub parts: [u32; 2],
    /// The node that divides each side further, if any.
    pub children: [Option<u8>; 2],
}

/// An oriented ellipsoid.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ellipsoid {
    /// Its centre.
    pub centre: [f64; 3],
    /// Its three axes: orthonormal and right-handed.
    pub axes: [[f64; 3]; 3],
    /// Half its length along each axis; all positive.
    pub radii: [f64; 3],
}

/// The distance to the mesh from the exposed surface of the shapes that stand for it, at rest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Excess {
    /// The mean over that surface, by area.
    pub mean: f64,
    /// The greatest among the sampled points.
    pub max: f64,
}
