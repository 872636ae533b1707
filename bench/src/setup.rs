//! What a crowd is made of, and what stands in the level with it. Every library gets the same.

use glam::{DQuat, DVec3};
use jostle_bake::Blob;
use jostle_oracle::{Point, Triangle};

/// The movers of a crowd and their surroundings.
#[derive(Clone, Default)]
pub struct Setup {
    /// Where each character's feet start, or each prop's origin.
    pub starts: Vec<Point>,
    /// A prop for each start, or none if the movers are characters.
    pub props: Vec<Prop>,
    /// Solid boxes that stay where they are.
    pub crates: Vec<Block>,
    /// Only Jostle is given the triggers and the platforms.
    pub triggers: Vec<Block>,
    pub platforms: Vec<Block>,
}

/// A mover that turns.
#[derive(Clone)]
pub struct Prop {
    pub shape: PropShape,
    /// The corners of each convex part, in the prop's own space.
    pub parts: Vec<Vec<Point>>,
    /// Its angular velocity, in radians a second.
    pub spin: DVec3,
}

/// The form in which Jostle takes a prop. The peer and the oracle take its parts.
#[derive(Clone)]
pub enum PropShape {
    Cube { half: f64 },
    Model(Blob),
}

/// A box that is turned about Y by `yaw` radians. `peers/peer.h` mirrors it.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Block {
    pub centre: [f32; 3],
    pub half: [f32; 3],
    pub yaw: f32,
}

impl Block {
    pub fn rotation(&self) -> DQuat {
        DQuat::from_rotation_y(self.yaw.into())
    }

    /// Its surface, for the oracle.
    pub fn triangles(&self) -> impl Iterator<Item = Triangle> + use<> {
        const FACES: [[usize; 4]; 6] =
            [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
        let centre = DVec3::from(self.centre.map(f64::from));
        let corners = box_corners(self.half.map(f64::from))
            .map(|corner| (self.rotation() * DVec3::from(corner) + centre).to_array());
        let triangles = FACES.into_iter().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
        triangles.map(move |triangle| triangle.map(|index| corners[index]))
    }
}

/// The corners of a box about the origin. Bit N of a corner's index gives its side along axis N.
pub fn box_corners(half: Point) -> [Point; 8] {
    std::array::from_fn(|bits| [0, 1, 2].map(|axis| half[axis] * [-1.0, 1.0][bits >> axis & 1]))
}
