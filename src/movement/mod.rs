//! Moving one shape through obstacles. [`move_shape`] is a pure function: it reads geometry through
//! [`Obstacles`], and knows no world.
//!
//! Everything here is in the mover's own frame, in which Y is up, and gravity is already part of the
//! desired move. A mover with another up has an [`Obstacles`] that gives geometry in its frame.

mod builder;
mod candidate;
mod collect;
mod collider;
mod contact_plane;
mod context;
mod depenetrate;
mod escape;
mod exact;
mod fall;
mod hull;
mod input;
mod ledge;
mod narrow;
mod obstacle;
mod overlap;
mod part;
mod pieces;
mod plane;
mod prop;
mod region;
mod report;
mod run;
mod shape;
mod slide;
mod solver;
mod stairs;
#[cfg(test)]
mod tests;
mod turn;
mod upright;
mod walk;

pub use candidate::Candidate;
pub use collider::{Wanted, visit_pieces};
pub use context::{PathPoint, Scratch};
pub use hull::{Goal, Hull};
pub use input::{
    Contacts, MAX_SPEED, Motion, MoveFlags, MoveInput, MoveResult, MoveRules, MoveState,
    PackedNormal, StoredContact,
};
pub use obstacle::{Class, Face, ListedFace, Obstacle, Obstacles, PieceKey, Source, Visitor};
pub use overlap::is_within;
pub use pieces::move_shape;
pub use prop::PropShape;
pub use region::Region;
pub use shape::{ConvexBody, MovingShape};
pub use turn::{Increment, make_room};
pub use upright::{UprightObstacle, UprightShape};
