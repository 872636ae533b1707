//! A model with a form, a place and perhaps a pose.

use super::Bone;
use crate::asset::mesh::Mesh;
use crate::asset::model::{MAX_RADIUS, MODEL_LIMIT, Model};
use crate::math::{Arithmetic, Bounds, Point, Quat, Rotation, Scalar, Turn, Vec3, WORLD_LIMIT};
use crate::shape::Convex;
use crate::status::Error;

/// Nothing that is farther than this from a model's origin along some axis can touch it, nor can
/// another model whose origin is there. Nearer things can be turned and squared in fixed point.
const FAR: i32 = 7 * ((MODEL_LIMIT + MAX_RADIUS) / 2);

/// Which of a model's shapes collide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Form {
    /// Its small spheres, which follow its bones.
    Spheres,
    /// Its convex parts, which keep the rest pose.
    #[default]
    Hulls,
    /// Its triangles, which follow its bones. They are a shell, with no inside.
    Triangles,
}

/// A model, ready to be tested.
#[derive(Clone, Copy, Debug)]
pub struct Placed<'a, S: Arithmetic> {
    pub(crate) model: Model<'a>,
    pub(crate) form: Form,
    pub(crate) position: Point,
    pub(crate) rotation: Rotation<S>,
    pub(super) pose: &'a [Bone<S>],
    /// The triangles of a rigid model in that form.
    pub(super) mesh: Option<Mesh<'a>>,
    /// The box around its form, in its own space.
    pub(super) local: Bounds,
}

impl<'a, S: Scalar> Placed<'a, S> {
    /// A model at rest, turned about its origin, which is then put at `position`.
    ///
    /// A position past 16,000 m, or a rotation far from length one, is [`Error::OutOfRange`].
    pub fn new(
        model: Model<'a>,
        form: Form,
        position: Vec3<S>,
        rotation: Quat<S>,
    ) -> Result<Self, Error> {
        let turn = Turn::from_quat(rotation).ok_or(Error::OutOfRange)?;
        Ok(Self::at(model, form, place(position)?, turn, &[]))
    }

    /// The same model in a pose, which has a transform for each bone in the skin's order.
    ///
    /// A bone that the pose lacks stays at rest, as does one with a number that is not finite or is
    /// past 8,192. Nothing is posed farther than 256 m from the model's origin along any axis.
    #[must_use]
    pub fn posed(mut self, pose: &'a [Bone<S>]) -> Self {
        self.pose = pose;
        self.local = self.measure();
        self
    }

    /// The least and greatest corner of a box around it.
    pub fn bounds(&self) -> [Vec3<S>; 2] {
        let bounds = self.world_bounds();
        [bounds.min.metres(), bounds.max.metres()]
    }
}

impl<'a, S: Arithmetic> Placed<'a, S> {
    /// From numbers that are known to be in range. An empty pose is the rest pose.
    pub(crate) fn at(
        model: Model<'a>,
        form: Form,
        position: Point,
        turn: Turn,
        pose: &'a [Bone<S>],
    ) -> Self {
        let mesh = if form == Form::Triangles { model.mesh() } else { None };
        let (rotation, local) = (Rotation::new(turn), Bounds::default());
        let mut placed = Self { model, form, position, rotation, pose, mesh, local };
        placed.local = placed.measure();
        placed
    }

    /// A box around it.
    pub(crate) fn world_bounds(&self) -> Bounds {
        let centre = self.outline().centre;
        let extent = self.rotation.apply_extent(self.local.max - centre);
        let centre = self.rotation.apply_point(centre);
        let held = |offset: Point| self.position.zip(offset, i32::saturating_add);
        let rounding = Point::splat(2 + (centre.largest() >> 20));
        Bounds { min: held(centre - extent - rounding), max: held(centre + extent + rounding) }
    }

    /// The box around it in its own space, as a shape.
    #[inline(never)]
    pub(crate) fn outline(&self) -> Convex<'a, S> {
        Convex::around(&self.local)
    }

    /// A place in the model's own space, unless it is too far away to matter.
    #[inline]
    pub(super) fn in_model(&self, place: Point) -> Option<Point> {
        let offset = place.zip(self.position, i32::saturating_sub);
        let is_near = offset.to_array().iter().all(|part| part.unsigned_abs() <= FAR as u32);
        is_near.then(|| self.rotation.inverse().apply_point(offset))
    }

    fn measure(&self) -> Bounds {
        let shapes = &self.model.shapes;
        match self.form {
            Form::Hulls => shapes.part_bounds(),
            Form::Spheres if shapes.joints().is_empty() => shapes.sphere_bounds(),
            Form::Triangles if shapes.joints().is_empty() => shapes.part_bounds(),
            _ => {
                let boxes = shapes.large().iter().map(|large| {
                    let (centre, radius) = self.sphere(large);
                    Bounds::around(centre, Point::splat(radius))
                });
                boxes.reduce(Bounds::union).unwrap_or_default()
            }
        }
    }
}

/// A place that the game gives.
pub(super) fn place<S: Arithmetic>(position: Vec3<S>) -> Result<Point, Error> {
    let raw = |part: S| part.checked_raw(WORLD_LIMIT).ok_or(Error::OutOfRange);
    Ok(Point::new(raw(position.x)?, raw(position.y)?, raw(position.z)?))
}
