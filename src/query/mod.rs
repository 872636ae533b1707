//! Read-only questions about a scene: casts, overlaps, decals and lines for debugging.

mod alone;
mod cast;
mod casting;
mod decal;
mod decals;
mod drawing;
mod hit;
mod instances;
mod proximity;
mod view;

pub use alone::Gap;
pub use decal::{Decal, DecalVertex};
pub use drawing::Lines;
pub use hit::{Filter, Hit, HitBuffer, Ray, Targets};
pub use instances::Colliders;
pub use view::{InstanceQueries, Queries};
