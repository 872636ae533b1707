//! Triangles, and what finds them: a 2D grid lists chunks, the large spheres; a chunk lists up to
//! eight groups, the small spheres; a group lists up to eight triangles. Each also has a box, which
//! is what the step and the casts cull with, since level geometry is mostly long or flat. A cast
//! would cross many cells, so it finds its chunks through a tree of boxes instead.

mod chunk;
mod grid;
mod head;
mod normal;
mod tree;
mod verify;
mod view;

pub use chunk::{
    Chunk, ChunkHead, Group, MAX_VERTICES, MeshTriangle, SLOTS, VERTEX_SHIFT, triangle_word,
};
pub use grid::{Axis, Pack};
pub use head::{AxisHead, MAX_EDGE, MAX_SURFACES, MAX_WORDS, MeshHead, SurfaceRecord};
pub use normal::normal_fits;
pub use tree::{MAX_DEPTH, NO_CHILD, Node};
pub use view::Mesh;
