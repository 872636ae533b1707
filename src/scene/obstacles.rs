//! What a scene is to one mover's move.

use super::cache::Forecast;
use super::faces::each_face;
use super::instance::Role;
use super::mover::{Mover, NO_SLOT};
use super::settings::Flags;
use super::storage::{Object, Scene, SceneObstacles};
use super::targets::Targets;
use crate::Handle;
use crate::math::{Aabb, Scalar, bits};
use crate::movement::{
    Class, MovingShape, Obstacle, Obstacles, PieceKey, Source, UprightObstacle, UprightShape,
    Visitor, Wanted, is_within,
};

impl<'s, 'a, S: Scalar> SceneObstacles<'s, 'a, S> {
    /// All but the other movers, for the mover in a slot.
    pub fn solid(scene: &'s Scene<'a, S>, slot: usize) -> Self {
        let (hooks, mover) = (&scene.hooks, scene.mover(slot));
        Self {
            scene,
            hooks,
            mover,
            slot,
            targets: Targets::SOLID,
            carrier: Handle::NULL,
            blockers: None,
        }
    }

    /// Gives `with` the mover's shape, as the world has it.
    pub fn with_shape<R>(&self, mut with: impl FnMut(&dyn MovingShape<S>) -> R) -> R {
        if let Some(shapes) =
            self.hooks.shapes.filter(|_| !self.scene.is_upright(self.mover, &Mover::EMPTY))
        {
            let mut result = None;
            shapes.with_collider_shape(self, &mut |shape| result = Some(with(shape)));
            if let Some(result) = result {
                return result;
            }
        }
        with(&UprightShape::new(self.mover.size))
    }

    /// Whether the mover is at least `gap` from all of them.
    pub fn has_room(&self, gap: i32) -> bool {
        self.with_shape(|shape| !is_within(self, shape, self.mover.state.centre, gap))
    }

    fn meets(&self, target: Targets) -> bool {
        self.mover.has(Flags::COLLIDE_WORLD) && self.targets.contains(target)
    }

    /// Gives a visitor the faces of the levels.
    pub fn search_levels(&self, within: &Aabb, visitor: &mut dyn Visitor<S>) {
        if !self.meets(Targets::LEVELS) {
            return;
        }
        let (scene, mask) = (self.scene, self.mover.settings.mask);
        match scene.cache.list(self.slot, mask, within) {
            Some(list) => visitor.take_listed(list, within),
            None => {
                for (owner, mesh) in scene.levels.meshes() {
                    each_face(owner, mesh, within, mask, visitor);
                }
            }
        }
    }

    /// Visits the solid instances and the platforms that stop the mover within an AABB.
    pub(super) fn each_solid(&self, within: &Aabb, each: &mut dyn FnMut(Object)) {
        let Self { scene, mover, slot, carrier, .. } = *self;
        if scene.instances.has_any(Role::Solid) && self.meets(Targets::INSTANCES) {
            scene.each_instance_near(mover, slot, Role::Solid, within, |index, instance| {
                if instance.handle(index) != carrier {
                    each(Object::Instance(index));
                }
            });
        }
        for platform in bits(scene.sets.platforms & !carrier.mover_bit()) {
            if scene.body_aabb(platform).overlaps(within)
                && self.meets(Targets::PLATFORMS)
                && mover.notices(slot, scene.mover(platform), platform)
            {
                each(Object::Mover(platform));
            }
        }
    }

    /// Visits all but the levels that stops the mover within an AABB, and the layers of the surfaces that do.
    pub(super) fn each_object(&self, within: &Aabb, mut each: impl FnMut(Object, u16)) {
        let Self { scene, mover, slot, .. } = *self;
        if let Some(shapes) = self.hooks.shapes {
            shapes.each_solid(self, within, &mut |object| each(object, mover.settings.mask));
        }
        for index in bits(self.blockers.map_or(0, |blockers| blockers.around(within))) {
            let other = scene.mover(index);
            // A projectile that is past a mover's shape, on its way to the hit model, is not in its way.
            if self.aabb_of(other).overlaps(within)
                && mover.meets(slot, other, index)
                && mover.blocks(other)
                && !scene.is_met_by_hit_model(mover, other)
            {
                each(Object::Mover(index), u16::MAX);
            }
        }
    }

    /// The object that a handle names.
    pub fn find(&self, owner: Handle) -> Option<Object> {
        match self.scene.mover_slot(owner) {
            Ok(slot) => Some(Object::Mover(slot)),
            Err(_) => self.scene.instances.find(owner).map(Object::Instance),
        }
    }

    /// What the pieces of the mover in a slot belong to.
    pub(super) fn source_of_mover(&self, slot: usize, material: u16) -> Source {
        // With no slot a projectile has no bumps, and so it stops at a mover as it does at a platform.
        let is_platform = self.scene.is_platform(slot)
            || (self.slot == NO_SLOT && self.mover.settings.motion.is_projectile());
        let class = if is_platform { Class::Platform } else { Class::Mover };
        Source::solid(self.scene.mover(slot).handle(slot), material, class)
    }

    /// Gives `each` the pieces of an object that may overlap an AABB, whether or not they stop the mover.
    pub fn visit_object_within(
        &self,
        object: Object,
        within: &Aabb,
        each: &mut dyn FnMut(&Obstacle<'_, S>),
    ) {
        let aabb = match object {
            Object::Instance(slot) => {
                self.scene.instances.get(slot).map_or(Aabb::EMPTY, |it| it.aabb)
            }
            Object::Mover(slot) => self.aabb_of(self.scene.mover(slot)),
        };
        if aabb.overlaps(within) {
            self.visit_object(object, Wanted::Within(within, self.mover.settings.mask), each);
        }
    }

    fn aabb_of(&self, other: &Mover) -> Aabb {
        self.scene.aabb_for(other, self.mover).translated(other.state.centre)
    }

    /// Gives `each` some of the pieces of an object.
    fn visit_object(
        &self,
        object: Object,
        wanted: Wanted<'_>,
        each: &mut dyn FnMut(&Obstacle<'_, S>),
    ) {
        match object {
            Object::Mover(slot) if self.scene.is_upright(self.scene.mover(slot), self.mover) => {
                let (other, source) = (self.scene.mover(slot), self.source_of_mover(slot, 0));
                each(&Obstacle::Convex(&UprightObstacle {
                    size: other.size,
                    centre: other.state.centre,
                    source,
                }));
            }
            _ => {
                if let Some(shapes) = self.hooks.shapes {
                    shapes.visit_pieces(self, object, wanted, each);
                }
            }
        }
    }
}

impl<S: Scalar> Obstacles<S> for SceneObstacles<'_, '_, S> {
    fn search(&self, within: &Aabb, visitor: &mut dyn Visitor<S>) {
        self.search_levels(within, visitor);
        self.each_object(within, |object, mask| {
            self.visit_object(object, Wanted::Within(within, mask), &mut |piece| {
                visitor.take(piece)
            });
        });
    }

    fn revisit(&self, PieceKey { owner, piece }: PieceKey, each: &mut dyn FnMut(&Obstacle<'_, S>)) {
        if let Some(object) = self.find(owner) {
            self.visit_object(object, Wanted::Piece(piece), each);
        }
    }
}

impl<S: Scalar> Scene<'_, S> {
    /// Fills a mover's lists in the cache anew, unless they hold all that it is about to need.
    pub fn prepare_lists(&mut self, slot: usize, forecast: &Forecast) {
        self.cache.prepare(&self.levels, slot, self.mover(slot).settings.mask, forecast);
        if let Some(shapes) = self.hooks.shapes {
            shapes.list_instances(self, slot);
        }
    }
}
