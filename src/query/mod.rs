//! Questions about geometry, and their answers. The world asks them of all that it holds.

mod cast;
mod decal;
mod hit;

pub use cast::{BRUSH, Cast};
pub use decal::{Decal, DecalVertex, FaceVisitor, Projector, VertexSink};
pub use hit::{Each, Filter, Found, Hit, HitBuffer, Ray, Sink, Take, Targets};
