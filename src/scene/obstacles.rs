//! What a scene is to one mover's move.

use core::cell::Cell;

use super::faces::each_face;
use super::instance::Role;
use super::mover::Mover;
use super::settings::Flags;
use super::storage::Scene;
use crate::math::{Aabb, Scalar, bits};
use crate::movement::{
    Class, Obstacle, Obstacles, PieceKey, Source, UprightObstacle, Visitor, Wanted,
};

/// The other movers that may be in a mover's way.
pub struct Blockers {
    /// Only these can be within `envelope`.
    pub near: u32,
    pub envelope: Aabb,
    pub all: u32,
    /// Whether any search has gone outside the envelope.
    pub has_looked_beyond: Cell<bool>,
}

impl Blockers {
    /// Those that can be within an AABB.
    fn around(&self, within: &Aabb) -> u32 {
        if self.envelope.contains(within) {
            return self.near;
        }
        self.has_looked_beyond.set(true);
        self.all
    }
}

/// The levels, solid instances, platforms and movers that stop the mover in a slot.
pub struct SceneObstacles<'s, 'a, S: Scalar> {
    pub scene: &'s Scene<'a, S>,
    pub slot: usize,
    pub platforms: u32,
    pub blockers: Option<&'s Blockers>,
}

impl<'s, 'a, S: Scalar> SceneObstacles<'s, 'a, S> {
    /// All but the other movers.
    pub fn solid(scene: &'s Scene<'a, S>, slot: usize) -> Self {
        Self { scene, slot, platforms: scene.sets.platforms, blockers: None }
    }

    fn search_solid(&self, mover: &Mover, within: &Aabb, visitor: &mut dyn Visitor<S>) {
        let (scene, mask) = (self.scene, mover.settings.mask);
        match scene.cache.list(self.slot, mask, within) {
            Some(list) => visitor.take_listed(list, within),
            None => {
                for (owner, mesh) in scene.levels.meshes() {
                    each_face(owner, mesh, within, mask, visitor);
                }
            }
        }
        let Some(shapes) = scene.shapes else { return };
        let each = &mut |piece: &Obstacle<'_, S>| visitor.take(piece);
        scene.each_instance_near(self.slot, Role::Solid, within, |slot, _| {
            shapes.visit_pieces(scene, slot, Wanted::Within(within, mask), each);
        });
        for platform in bits(self.platforms) {
            if scene.body_aabb(platform).overlaps(within)
                && mover.notices(self.slot, scene.mover(platform), platform)
            {
                self.visit_mover(platform, Wanted::Within(within, mask), each);
            }
        }
    }

    fn visit_mover(&self, slot: usize, wanted: Wanted<'_>, each: &mut dyn FnMut(&Obstacle<'_, S>)) {
        let (scene, mover) = (self.scene, self.scene.mover(slot));
        match (scene.shapes.filter(|_| scene.is_prop(slot)), mover.instance_slot()) {
            (Some(shapes), Some(body)) => shapes.visit_pieces(scene, body, wanted, each),
            _ => {
                let source = Source { owner: mover.handle(slot), material: 0, class: Class::Mover };
                each(&Obstacle::Convex(&UprightObstacle {
                    size: mover.size,
                    centre: mover.state.centre,
                    source,
                }));
            }
        }
    }
}

impl<S: Scalar> Obstacles<S> for SceneObstacles<'_, '_, S> {
    fn search(&self, within: &Aabb, visitor: &mut dyn Visitor<S>) {
        let (scene, mover) = (self.scene, self.scene.mover(self.slot));
        if mover.has(Flags::COLLIDE_WORLD) {
            self.search_solid(mover, within, visitor);
        }
        for slot in bits(self.blockers.map_or(0, |blockers| blockers.around(within))) {
            let other = scene.mover(slot);
            if scene.body_aabb(slot).overlaps(within)
                && mover.meets(self.slot, other, slot)
                && mover.blocks(other)
            {
                self.visit_mover(slot, Wanted::Within(within, u16::MAX), &mut |piece| {
                    visitor.take(piece)
                });
            }
        }
    }

    fn revisit(&self, PieceKey { owner, piece }: PieceKey, each: &mut dyn FnMut(&Obstacle<'_, S>)) {
        let scene = self.scene;
        if let Ok(slot) = scene.mover_slot(owner) {
            self.visit_mover(slot, Wanted::Piece(piece), each);
        } else if let (Some(shapes), Some(slot)) = (scene.shapes, scene.instances.find(owner)) {
            shapes.visit_pieces(scene, slot, Wanted::Piece(piece), each);
        }
    }
}
