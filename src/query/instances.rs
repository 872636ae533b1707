//! Queries against instances, props, platforms, hit models and capsules that are not upright.

use super::cast::Cast;
use super::decal::FaceVisitor;
use super::hit::{Filter, Found, Hit, Sink};
use super::pieces::{cast_at, found_on, name_piece};
use super::view::{InstanceQueries, Probe};
use crate::Handle;
use crate::math::{Aabb, Dir, Fraction, METRE, Number, Point, Scalar, Vec3, bits};
use crate::model::{Ball, Collider, ColliderPair, Form, PieceHit, Placed};
use crate::scene::{Instance, InstanceShape, MAX_HALF, Mover, Role, Scene, Targets, within_world};
use crate::shape::{Convex, UprightSize};

/// The kinds of static instance, as roles and as targets.
const STATICS: [(Role, Targets); 2] =
    [(Role::Solid, Targets::INSTANCES), (Role::Trigger, Targets::TRIGGERS)];

/// The corners of a box's twelve triangles. Bits 0, 1 and 2 of each pick the high end of X, Y and Z.
#[rustfmt::skip]
const BOX: [[u8; 3]; 12] = [
    [0, 4, 6], [0, 6, 2], [1, 3, 7], [1, 7, 5], [0, 1, 5], [0, 5, 4],
    [2, 6, 7], [2, 7, 3], [0, 2, 3], [0, 3, 1], [4, 5, 7], [4, 7, 6],
];

/// The one implementation of [`InstanceQueries`]. Naming it is what links their code.
pub struct Colliders;

impl<S: Scalar> InstanceQueries<S> for Colliders {
    fn cast(
        &self,
        scene: &Scene<'_, S>,
        cast: &mut Cast<S>,
        filter: &Filter,
        sink: &mut Sink<'_, S>,
    ) {
        // Each is tested with the whole cast, so that the order in which they come changes no bit.
        let whole = *cast;
        let mut offer = |slot: usize, cast: &mut Cast<S>| {
            if let Some(instance) = scene.instances.get(slot).filter(|it| admits(scene, filter, it))
                && let Some(span) = whole.swept.clip(&scene.instance_aabb(instance), whole.limit)
                && span.0 <= cast.limit
                && let Some(hit) = cast_at(&whole, span, &scene.collider(instance), filter.mask)
                && hit.distance <= cast.limit
            {
                cast.offer(&found_on(scene.name(slot, instance), &hit), sink);
            }
            cast.limit
        };
        for (role, _) in STATICS.into_iter().filter(|&(_, target)| filter.targets.contains(target))
        {
            let enter =
                |aabb: &Aabb, limit: S| Some(whole.swept.clip(&within_world(aabb), limit)?.0);
            scene.instances.each_along(role, cast.limit, enter, |slot| offer(slot, cast));
        }
        for slot in
            bits(scene.sets.live & !filter.ignore).filter_map(|it| scene.mover(it).instance_slot())
        {
            offer(slot, cast);
        }
        for (slot, mover) in
            tilted_movers(scene, filter).filter(|(_, it)| it.instance_slot().is_none())
        {
            if let Some(span) = whole.swept.clip(&mover.aabb(), whole.limit)
                && let Some(hit) =
                    cast_at(&whole, span, &scene.body(mover, mover.state.centre), filter.mask)
                && hit.distance <= cast.limit
            {
                cast.offer(&found_on_mover(mover.handle(slot), &hit), sink);
            }
        }
    }

    /// A mover with a hit model is found by its own shape, and not here.
    fn each_near(
        &self,
        scene: &Scene<'_, S>,
        probe: &Probe,
        filter: &Filter,
        take: &mut dyn FnMut(&Found<S>),
    ) {
        let body = &Collider::upright(probe.size, probe.centre);
        each_within(
            scene,
            &probe.aabb(),
            scene.sets.props & !filter.ignore,
            &mut |slot, instance| {
                if admits(scene, filter, instance) {
                    let pair =
                        ColliderPair { body, target: &scene.collider(instance), mask: filter.mask };
                    if let Some(hit) = pair.nearest(probe.within) {
                        take(&found_on(scene.name(slot, instance), &hit));
                    }
                }
            },
        );
        for (slot, mover) in
            tilted_movers(scene, filter).filter(|(_, it)| it.aabb().overlaps(&probe.aabb()))
        {
            let pair = ColliderPair {
                body,
                target: &scene.body(mover, mover.state.centre),
                mask: filter.mask,
            };
            if let Some(hit) = pair.nearest(probe.within) {
                take(&found_on_mover(mover.handle(slot), &hit));
            }
        }
    }

    fn describe(&self, scene: &Scene<'_, S>, found: &Found<S>, hit: &mut Hit<S>) {
        if let Some(instance) =
            scene.instance_of(found.owner).filter(|_| found.piece != Hit::<S>::NONE)
        {
            name_piece(instance, &scene.collider(instance), found, hit);
            // A movable object's triangles are numbered as in its level's source.
            if let Some(level) = instance.level().and_then(|slot| scene.levels.slot(slot).level)
                && instance.role == Role::Solid
            {
                hit.object = level.mesh.object(hit.triangle);
            }
        }
    }

    /// It looks twice as far each time that it finds nothing.
    fn nearest_on_skin(
        &self,
        scene: &Scene<'_, S>,
        target: Handle,
        mask: u16,
        from: Point,
    ) -> Option<(Point, Dir<S>)> {
        let Collider::Model(placed) = scene.collider(scene.instance_of(target)?) else {
            return None;
        };
        (placed.position - from).is_within(2 * MAX_HALF).then_some(())?;
        let skin = &Collider::Model(Placed { form: Form::Triangles, ..placed });
        let pair =
            ColliderPair { body: &Collider::upright(UprightSize::POINT, from), target: skin, mask };
        let hit = (0..13).find_map(|doublings| pair.nearest((METRE / 32) << doublings))?;
        let front = skin.piece(hit.piece, from).shape.face_normal().unwrap_or(hit.normal);
        Some((from - hit.normal.offset(hit.distance), front))
    }

    /// A model gives its triangles, whatever its form.
    fn each_face(
        &self,
        scene: &Scene<'_, S>,
        target: Handle,
        mask: u16,
        ball: &Ball,
        visit: &mut FaceVisitor<'_>,
    ) {
        let Some(instance) = scene.instance_of(target) else { return };
        let mut collider = scene.collider(instance);
        // No box or model reaches a decal that is this far from its origin along an axis.
        if !(collider.position() - ball.centre).is_within(2 * MAX_HALF) {
            return;
        }
        if let Collider::Model(placed) = &mut collider {
            placed.form = Form::Triangles;
        }
        collider.each_piece_near(
            ball.centre,
            &Ball { centre: Point::ZERO, ..*ball },
            mask,
            &mut |piece| {
                if let (Collider::Model(placed), Some(corners)) = (&collider, piece.shape.corners())
                {
                    if let Some(source) = placed.model.source(piece.index) {
                        visit(&corners.into(), source);
                    }
                } else if matches!(instance.shape, InstanceShape::Box(_)) {
                    each_box_face(&piece.shape, visit);
                }
            },
        );
    }

    fn each_piece(
        &self,
        scene: &Scene<'_, S>,
        aabb: &Aabb,
        visit: &mut dyn FnMut(&Convex<'_, S>, Point),
    ) {
        each_within(scene, aabb, scene.sets.live, &mut |_, instance| {
            let (collider, origin) = (scene.collider(instance), scene.origin(instance));
            let ball = Ball::around::<S>(aabb, origin);
            collider
                .each_piece_near(origin, &ball, u16::MAX, &mut |piece| visit(&piece.shape, origin));
        });
    }
}

/// Visits the instances whose AABBs overlap another: static ones that are switched on, and those on a set
/// of movers.
fn each_within<S: Scalar>(
    scene: &Scene<'_, S>,
    aabb: &Aabb,
    movers: u32,
    each: &mut dyn FnMut(usize, &Instance<'_>),
) {
    for (role, _) in STATICS {
        scene.instances.each_within(role, aabb, &mut |slot, instance| {
            if scene.is_enabled(instance) {
                each(slot, instance);
            }
        });
    }
    for slot in bits(movers).filter_map(|mover| scene.mover(mover).instance_slot()) {
        if let Some(instance) =
            scene.instances.get(slot).filter(|it| scene.instance_aabb(it).overlaps(aabb))
        {
            each(slot, instance);
        }
    }
}

/// The capsules that don't lie along Y, and that a filter admits.
fn tilted_movers<'s, S: Scalar>(
    scene: &'s Scene<'_, S>,
    filter: &'s Filter,
) -> impl Iterator<Item = (usize, &'s Mover)> {
    let movers = bits(filter.upright_movers(&scene.sets)).map(|slot| (slot, scene.mover(slot)));
    movers.filter(|(_, mover)| mover.is_tilted() && mover.settings.layer & filter.mask != 0)
}

/// A hit on a mover's own shape, which has no pieces.
fn found_on_mover<S: Scalar>(owner: Handle, hit: &PieceHit<S>) -> Found<S> {
    Found { piece: Hit::<S>::NONE, ..found_on(owner, hit) }
}

fn admits<S: Scalar>(scene: &Scene<'_, S>, filter: &Filter, instance: &Instance<'_>) -> bool {
    let target = match instance.role {
        Role::Free | Role::Solid => Targets::INSTANCES,
        Role::Trigger => Targets::TRIGGERS,
        Role::Platform => Targets::PLATFORMS,
        Role::Prop | Role::HitModel => Targets::MOVERS,
    };
    let layer = instance.mover().map_or(instance.layer, |slot| scene.mover(slot).settings.layer);
    filter.targets.contains(target) && layer & filter.mask != 0 && scene.is_enabled(instance)
}

fn each_box_face<S: Scalar>(shape: &Convex<'_, S>, visit: &mut FaceVisitor<'_>) {
    let corner = |ends: u8| {
        let half = S::Unit::ONE.half();
        shape.support(
            shape.turned(Vec3::new(1, 2, 4).map(|bit| if ends & bit == 0 { -half } else { half })),
        )
    };
    for triangle in BOX {
        visit(&triangle.map(corner).into(), Hit::<S>::NONE);
    }
}
