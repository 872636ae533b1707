//! Read-only questions about a scene: casts, overlaps, contacts, decals and lines for debugging.

mod alone;
mod cast;
mod casting;
mod contacts;
mod decal;
mod decals;
mod drawing;
mod hit;
mod instances;
mod pieces;
mod proximity;
mod tread;
mod view;

pub use alone::Gap;
pub use contacts::{Collision, ContactKind};
pub use decal::{Decal, DecalVertex};
pub use drawing::Lines;
pub use hit::{Filter, Hit, HitBuffer, Ray};
pub use instances::Colliders;
pub use tread::{Tread, tread};
pub use view::{InstanceQueries, Queries};
