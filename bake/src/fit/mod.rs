//! Fits spheres, convex parts and ellipsoids to a model's mesh.
//!
//! Everything is in metres, in the space of [`Scene::vertices`](crate::Scene::vertices): for a
//! skinned model, its rest pose. "Holds" is true to within f64 rounding, so whoever stores these
//! shapes more coarsely must round outwards.

mod options;
mod shapes;

pub use options::{EditedSphere, FitOptions, MAX_PART_VERTICES, MAX_PARTS, MAX_SPHERES};
pub use shapes::{Ellipsoid, Excess, Fit, LargeSphere, Part, PartNode, Plane, SmallSphere, Sphere};
