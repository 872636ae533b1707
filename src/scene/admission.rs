//! Refusing to put anything solid over a mover.

use super::instance::{Instance, MAX_PROP_RADIUS};
use super::mover::Mover;
use super::storage::Scene;
use crate::math::{Aabb, Point, Scalar};
use crate::model::Collider;
use crate::movement::{
    Class, Obstacle, Obstacles, PieceKey, Source, Visitor, Wanted, visit_pieces,
};
use crate::status::require;
use crate::{Error, Handle};

use super::settings::Flags;
use super::storage::SceneObstacles;
use crate::math::bits;
use crate::movement::is_within;

/// Things that overlap by no more than this many stored units only touch.
pub(super) const ROUNDING: i32 = 4;

impl<S: Scalar> Scene<'_, S> {
    /// Refuses a place for the platform in a mover's slot that is over another mover.
    pub fn admit_platform_at(&self, slot: usize, place: Point) -> Result<(), Error> {
        let platform = self.attached(slot).ok_or(Error::WrongKind)?;
        self.admit(platform, &self.collider_at(platform, place), self.mover(slot))
    }

    /// Whether an instance may become a collider: one that is small enough, and over no mover that it
    /// stops. `carrier` is its own mover, if it has one.
    pub fn admit(
        &self,
        instance: &Instance<'_>,
        collider: &Collider<'_, S>,
        carrier: &Mover,
    ) -> Result<(), Error> {
        require(!instance.is_body() || collider.radius() <= MAX_PROP_RADIUS, Error::OutOfRange)?;
        let enabled = &Instance { is_disabled: false, ..*instance };
        require(
            !instance.is_solid() || !self.is_near_a_mover(enabled, collider, carrier, -ROUNDING),
            Error::Blocked,
        )
    }

    /// Whether the collider of a solid instance or a platform is nearer than `gap` to a mover that it stops.
    pub fn is_near_a_mover(
        &self,
        instance: &Instance<'_>,
        collider: &Collider<'_, S>,
        carrier: &Mover,
        gap: i32,
    ) -> bool {
        let aabb = collider.aabb().expanded(Point::splat(gap.max(0)));
        self.stopped_movers().any(|(slot, mover)| {
            self.is_noticed(instance, carrier, slot)
                && aabb.overlaps(&mover.aabb())
                && self.is_near(
                    slot,
                    &ColliderObstacles { collider, mask: mover.settings.mask },
                    gap,
                )
        })
    }

    /// Whether an instance and the mover in a slot meet. `carrier` is the instance's own mover, if it has one.
    pub fn is_noticed(&self, instance: &Instance<'_>, carrier: &Mover, slot: usize) -> bool {
        match instance.mover() {
            Some(owner) => self.mover(slot).notices(slot, carrier, owner),
            None => self.concerns(instance, self.mover(slot)),
        }
    }

    /// The movers that solid geometry stops.
    pub(super) fn stopped_movers(&self) -> impl Iterator<Item = (usize, &Mover)> {
        let actors = bits(self.sets.actors()).map(|slot| (slot, self.mover(slot)));
        actors.filter(|(_, mover)| mover.has(Flags::COLLIDE_WORLD))
    }

    /// Whether the mover in a slot is nearer than `gap` to some obstacles.
    pub(super) fn is_near(&self, slot: usize, obstacles: &dyn Obstacles<S>, gap: i32) -> bool {
        let centre = self.mover(slot).state.centre;
        SceneObstacles::solid(self, slot)
            .with_shape(|shape| is_within(obstacles, shape, centre, gap))
    }
}

/// The pieces of a collider that is not yet in the world.
struct ColliderObstacles<'c, S: Scalar> {
    collider: &'c Collider<'c, S>,
    mask: u16,
}

impl<S: Scalar> ColliderObstacles<'_, S> {
    const SOURCE: Source = Source::solid(Handle::NULL, 0, Class::Still);
}

impl<S: Scalar> Obstacles<S> for ColliderObstacles<'_, S> {
    fn search(&self, within: &Aabb, visitor: &mut dyn Visitor<S>) {
        visit_pieces(
            self.collider,
            Self::SOURCE,
            Wanted::Within(within, self.mask),
            &mut |piece| visitor.take(piece),
        );
    }

    fn revisit(&self, key: PieceKey, each: &mut dyn FnMut(&Obstacle<'_, S>)) {
        visit_pieces(self.collider, Self::SOURCE, Wanted::Piece(key.piece), each);
    }
}
