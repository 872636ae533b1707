//! Casts at the pieces of a collider, and the names of the piece that is hit.

use super::cast::{BRUSH, Cast};
use super::hit::{Found, Hit};
use super::view::Queries;
use crate::Handle;
use crate::math::{Number, Scalar, Vec3};
use crate::model::{Collider, ColliderPair, Form, Piece, PieceHit, Placed};
use crate::scene::Instance;
use crate::shape::{Impact, UprightSize};

impl<S: Scalar> Queries<'_, '_, S> {
    /// The corners of the triangle of a model that a hit names, as it is placed and posed now.
    pub fn hit_triangle(&self, hit: &Hit<S>) -> Option<[Vec3<S>; 3]> {
        let Collider::Model(placed) = self.scene.collider(self.scene.instance_of(hit.handle)?)
        else {
            return None;
        };
        let sphere = placed.model.shapes.small().get(hit.small_sphere as usize)?;
        let mut sources = (sphere.first.get()..sphere.end.get())
            .map_while(|it| Some((it, placed.model.source(it)?)));
        let (listed, _) = sources.find(|&(_, source)| source == hit.triangle)?;
        let triangles = Placed { form: Form::Triangles, ..placed };
        triangles.triangle(triangles.name(listed))
    }
}

/// Where a cast meets a collider, whose AABB it is in between two distances.
pub fn cast_at<S: Scalar>(
    cast: &Cast<S>,
    (enter, leave): (S, S),
    target: &Collider<'_, S>,
    mask: u16,
) -> Option<PieceHit<S>> {
    let (swept, is_ray) = (&cast.swept, cast.size == UprightSize::POINT);
    if is_ray && let Collider::Model(placed) = target {
        let mask = Collider::<S>::surface_mask(mask);
        return placed.first_hit(swept.origin, swept.direction, cast.limit, mask);
    }
    let pair = ColliderPair { body: &Collider::upright(cast.size, swept.at(enter)), target, mask };
    let hit = pair.cast(swept.direction, leave - enter, if is_ray { 0 } else { BRUSH })?;
    Some(PieceHit { distance: (enter + hit.distance).min(cast.limit), ..hit })
}

pub fn found_on<S: Scalar>(owner: Handle, hit: &PieceHit<S>) -> Found<S> {
    let PieceHit { distance, normal, inside, piece, .. } = *hit;
    Found { piece, ..Found::on(owner, Impact { distance, normal, inside }) }
}

/// Completes a hit on an instance.
pub fn name_piece<S: Scalar>(
    instance: &Instance<'_>,
    collider: &Collider<'_, S>,
    found: &Found<S>,
    hit: &mut Hit<S>,
) {
    hit.material = instance.material;
    if instance.is_static() {
        hit.layers = instance.layer;
    }
    let Collider::Model(placed) = collider else { return };
    let name = placed.name(found.piece);
    match name {
        Piece::Part(part) => return hit.part = part.into(),
        Piece::Sphere { large, small } | Piece::Triangle { large, small, .. } => {
            (hit.large_sphere, hit.small_sphere) = (large.into(), small.into());
        }
    }
    hit.bone = placed.bone(name).map_or(Hit::<S>::NONE, u32::from);
    let piece = collider.piece(found.piece, placed.position);
    let Some(surface) = piece.surface else { return };
    (hit.material, hit.layers) = (surface.material.get(), surface.layers.get());
    hit.front = piece.facing(found.impact.normal) > S::Unit::ZERO;
    hit.triangle = placed.model.source(found.piece).unwrap_or(Hit::<S>::NONE);
    if let Some(mesh) = &placed.model.mesh() {
        hit.object = mesh.object(hit.triangle);
    }
}
