//! Building a level's blob at run time, in memory that the game gives. `level.rs` is the outline.
//!
//! It is all integers, so a mesh gives the same bytes on every processor. The baker arranges triangles with
//! more care, and then writes its chunks and its header with this same code. Only the baker stores normals:
//! choosing them would add half to the time.

mod chunk;
mod grid;
mod level;
mod mesh;
mod order;
mod pieces;
mod tree;
mod writer;

pub use chunk::{Triangle, chunk_words, write_chunk};
pub use mesh::{MeshDef, Surface};
pub use writer::Writer;
