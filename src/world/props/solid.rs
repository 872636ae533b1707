//! Any body as convex pieces, so that one path serves boxes, uprights, parts, spheres and triangles.

use super::instance::Instance;
use super::lump::axis;
use super::state::Figure;
use super::turning::Change;
use crate::asset::blob::Blob;
use crate::asset::triggers::Triggers;
use crate::math::{Aabb, Point, Rotation, Scalar, UnitQuat};
use crate::model::{Form, NO_SURFACE, Placed};
use crate::shape::Convex;
use crate::world::Contents;
use crate::world::definition::extent_of;
use crate::world::mover::Mover;

/// In place of a piece: a shape around all of them.
const OUTLINE: u32 = u32::MAX;

/// A body, placed in the world.
#[repr(u32)]
pub(super) enum Solid<'s, S: Scalar> {
    Plain(Plain<'s, S>),
    Model(Placed<'s, S>),
}

/// A box, an upright or a baked trigger, which is one piece. It starts as a placed model does.
#[repr(C)]
pub(super) struct Plain<'s, S: Scalar> {
    position: Point,
    rotation: Rotation<S>,
    /// Zero if it is not turned, and then `rotation` is not read.
    turned: i32,
    /// As an instance has it.
    size: Point,
    /// For an upright, how far its centre is above its origin.
    lift: Option<i32>,
    /// The level that it is baked in.
    level: Option<Blob<'s>>,
}

impl<S: Scalar> Contents<'_, S> {
    /// An instance where it is.
    pub(super) fn solid<'s>(&'s self, instance: &Instance<'s>) -> Solid<'s, S> {
        self.solid_at(instance, &self.origin(&instance.state))
    }

    /// An instance with its origin at another place.
    pub(super) fn solid_at<'s>(&'s self, instance: &Instance<'s>, place: &Point) -> Solid<'s, S> {
        Solid::new(instance, place, Some(self))
    }

    /// The body of a mover, with its centre at a place.
    pub(super) fn body(&self, mover: &Mover, centre: &Point) -> Solid<'_, S> {
        match self.prop(mover) {
            Some(instance) => self.solid_at(instance, centre),
            None => Solid::upright(&mover.size, centre),
        }
    }
}

impl<'s, S: Scalar> Solid<'s, S> {
    /// An instance with its origin at a place. Its pose, if it has one, is in `contents`.
    pub(super) fn new(
        instance: &Instance<'s>,
        position: &Point,
        contents: Option<&'s Contents<'_, S>>,
    ) -> Self {
        let (state, mut solid) = (&instance.state, Self::upright(&instance.state.size, position));
        if let Self::Plain(plain) = &mut solid {
            plain.lift = state.is_figure(Figure::Upright).then_some(extent_of(state.size).y);
            plain.level = instance.blob;
            if let Some(form) = state.form()
                && let Some(model) = &instance.model()
            {
                let pose = contents.map_or(&[][..], |contents| contents.pose(state));
                let Plain { position, rotation, .. } = *plain;
                solid = Self::Model(Placed { position, rotation, form, model: *model, pose });
            }
        }
        solid.turn_to(&state.turn);
        solid
    }

    pub(super) fn upright(&size: &Point, &position: &Point) -> Self {
        let rotation = Rotation { rows: bytemuck::zeroed() };
        Self::Plain(Plain { position, rotation, turned: 0, size, lift: Some(0), level: None })
    }

    pub(super) fn position(&self) -> &Point {
        match self {
            Self::Plain(plain) => &plain.position,
            Self::Model(placed) => &placed.position,
        }
    }

    /// Gives it the rotation or the pose of a change.
    pub(super) fn change(&mut self, change: &Change<'s, S>) {
        match self {
            Self::Model(placed) if !change.pose.is_empty() => placed.pose = change.pose,
            _ => self.turn_to(&change.turn.0),
        }
    }

    fn turn_to(&mut self, turn: &[i32; 4]) {
        let rotation = match self {
            Self::Model(placed) => &mut placed.rotation,
            Self::Plain(plain) => {
                plain.turned = turn[0] | turn[1] | turn[2];
                &mut plain.rotation
            }
        };
        *rotation = Rotation::new(UnitQuat(*turn));
    }

    /// A box around it.
    pub(super) fn bounds(&self) -> Aabb {
        let (mut outline, mut ends) = (Convex::POINT, bytemuck::zeroed::<[[i32; 3]; 2]>());
        self.fill(OUTLINE, &Point::ZERO, &mut outline);
        for index in 0..6 {
            ends[index % 2][index / 2] = outline.support(axis::<S>(index)).components()[index / 2];
        }
        let [max, min] = bytemuck::must_cast(ends);
        let rounding = 8 + (outline.bound >> 19);
        Aabb { min, max }.expanded(Point::splat(outline.radius + rounding))
    }

    /// No point of it is farther than this from its origin.
    pub(super) fn radius(&self) -> i32 {
        let mut outline = Convex::POINT;
        self.fill(OUTLINE, self.position(), &mut outline);
        let length = outline.centre.metres::<S>().length().to_raw();
        length + (length >> 18) + outline.bound + 4
    }

    /// Half its least width along its own axes, if it is the body of a mover.
    pub(super) fn thinness(&self) -> i32 {
        match self {
            Self::Plain(Plain { size, lift: Some(_), .. }) => size.x.min(size.y) + size.z,
            Self::Plain(plain) => least(&plain.size),
            Self::Model(placed) => {
                let Aabb { min, max } = &placed.local_bounds();
                least(&(*max - *min)) >> 1
            }
        }
    }

    /// Makes `shape` one of its pieces, about `origin`, and gives the index of a triangle's surface.
    pub(super) fn fill<'p>(&'p self, piece: u32, origin: &Point, shape: &mut Convex<'p, S>) -> u16 {
        let (offset, mut surface) = (*self.position() - *origin, NO_SURFACE);
        let rotation = match self {
            Self::Plain(plain) => {
                plain.fill(shape);
                (plain.turned != 0).then_some(&plain.rotation)
            }
            Self::Model(placed) if piece == OUTLINE => {
                *shape = placed.outline();
                Some(&placed.rotation)
            }
            Self::Model(placed) if placed.form == Form::Triangles => {
                let mut corners = bytemuck::zeroed();
                surface = placed.corners(piece, &mut corners);
                // Corner by corner, so that triangles which share an edge still do.
                for corner in &mut corners {
                    *corner = placed.rotation.apply_point(*corner);
                }
                shape.set_triangle(&corners);
                None
            }
            Self::Model(placed) => {
                placed.fill(piece, shape);
                Some(&placed.rotation)
            }
        };
        if let Some(rotation) = rotation {
            shape.place(rotation, &offset);
        } else {
            shape.centre += offset;
        }
        surface
    }
}

impl<'s, S: Scalar> Plain<'s, S> {
    fn fill(&self, shape: &mut Convex<'s, S>) {
        if let Some(lift) = self.lift {
            *shape = Convex::upright(self.size);
            shape.centre.y = lift;
        } else if let Some(level) = &self.level
            && let Some(hull) = Triggers::new(level).hull(self.size.x as usize)
        {
            *shape = hull;
        } else {
            *shape = Convex::cuboid(Point::ZERO, self.size);
        }
    }
}

/// The least part of a point.
pub(super) fn least(point: &Point) -> i32 {
    point.x.min(point.y).min(point.z)
}
