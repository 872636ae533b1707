//! Noting what a mover meets, in the result of its move.

use super::input::{MoveFlags, MoveResult, StoredContact};
use super::plane::{Feature, Plane, Slope};
use crate::math::{Arithmetic, Vec3};

impl MoveResult {
    pub(super) fn flag(&mut self, flag: MoveFlags) {
        self.state.contacts.flags |= flag;
    }

    pub(super) fn leave_ground(&mut self) {
        self.state.contacts.ground = StoredContact::NONE;
        self.state.contacts.flags -= MoveFlags::ON_EDGE;
    }

    /// Notes the ground. On the edge of a step, or between steep faces, it counts as level.
    pub(super) fn stand_on<S: Arithmetic>(&mut self, plane: &Plane<S>) {
        let normal = if plane.slope == Slope::Ground { plane.normal } else { Vec3::UP };
        let contacts = &mut self.state.contacts;
        contacts.ground = StoredContact::new::<S>(normal, plane.source);
        contacts.flags.set(MoveFlags::ON_EDGE, plane.feature != Feature::Face);
    }

    /// The same, and the mover stops falling. A mover under it may be falling too, so that is left to
    /// the caller of the move.
    pub(super) fn land_on<S: Arithmetic>(&mut self, plane: &Plane<S>) {
        self.stand_on(plane);
        if !plane.is_mover() {
            self.state.velocity.y = self.state.velocity.y.max(0);
        }
    }

    /// Notes a plane that hindered the mover, as its ground, its ceiling or its wall.
    pub(super) fn meet<S: Arithmetic>(&mut self, plane: &Plane<S>) {
        let contact = match plane.slope {
            Slope::Ground => return self.stand_on(plane),
            Slope::Wall => &mut self.state.contacts.wall,
            Slope::Ceiling => &mut self.state.contacts.ceiling,
        };
        *contact = StoredContact::new::<S>(plane.normal, plane.source);
        self.note_hit(plane);
    }

    pub(super) fn note_hit<S: Arithmetic>(&mut self, plane: &Plane<S>) {
        if !plane.is_mover() {
            self.flag(MoveFlags::HIT);
            self.hit = plane.source.owner;
        }
    }

    /// Notes ground that has slowed the mover as its wall, since it may not end the move on that ground.
    pub(super) fn note_glance<S: Arithmetic>(&mut self, plane: &Plane<S>) {
        let wall = &mut self.state.contacts.wall;
        if !wall.is_some() {
            *wall = StoredContact::new::<S>(plane.normal, plane.source);
        }
    }
}
