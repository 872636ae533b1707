//! A model with a form, a place and perhaps a pose.

use super::pose::{Bone, follow_joint};
use crate::asset::model::{MAX_RADIUS, MODEL_LIMIT, Model, SkinTree, SphereRecord};
use crate::math::{
    Aabb, Arithmetic, Dir, Point, Quat, Rotation, Scalar, UnitQuat, Vec3, WORLD_LIMIT,
};
use crate::shape::Convex;
use crate::status::{Error, require};

/// Nothing that is farther than this from a model's origin along some axis can touch it, nor can
/// another model whose origin is there. Nearer things can be rotated and squared in fixed point.
const FAR: i32 = 7 * ((MODEL_LIMIT + MAX_RADIUS) / 2);

/// Which of a model's shapes collide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(u32)]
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
    pub(crate) position: Point,
    pub(crate) rotation: Rotation<S>,
    pub(crate) form: Form,
    pub(crate) model: Model<'a>,
    pub(crate) pose: &'a [Bone<S>],
}

/// The rotation and then the offset that take a second model into the space of a first.
pub(super) struct Relative<S: Arithmetic> {
    pub rotation: Rotation<S>,
    pub offset: Point,
}

impl<S: Arithmetic> Relative<S> {
    /// Takes a shape of the second model into the space of the first.
    pub fn place<'t>(&'t self, shape: &mut Convex<'t, S>) {
        shape.place(&self.rotation, &self.offset);
    }
}

impl<'a, S: Scalar> Placed<'a, S> {
    /// A model at rest, rotated about its origin, which is then put at `position`.
    ///
    /// A position past 16,000 m, or a rotation far from length one, is [`Error::OutOfRange`].
    pub fn new(
        model: Model<'a>,
        form: Form,
        position: Vec3<S>,
        rotation: Quat<S>,
    ) -> Result<Self, Error> {
        let rotation = Rotation::new(UnitQuat::from_quat(rotation).ok_or(Error::OutOfRange)?);
        require(is_place(&position), Error::OutOfRange)?;
        Ok(Self { model, form, position: position.to_point(), rotation, pose: &[] })
    }

    /// The same model in a pose, which has a transform for each bone in the skin's order.
    ///
    /// A bone that the pose lacks stays at rest, as does one with a number that is not finite or is
    /// past 8,192. Nothing is posed farther than 256 m from the model's origin along any axis.
    #[must_use]
    pub fn posed(mut self, pose: &'a [Bone<S>]) -> Self {
        self.pose = pose;
        self
    }

    /// The least and greatest corner of a box around it.
    pub fn bounds(&self) -> [Vec3<S>; 2] {
        let (local, centre) = (self.local_bounds(), self.outline().centre);
        let extent = local.max - centre;
        let rounding = Point::splat(4 + ((centre.max_abs() + extent.max_abs()) >> 19));
        let bounds =
            Aabb::around(self.in_world(&centre), self.rotation.apply_extent(extent) + rounding);
        [bounds.min.metres(), bounds.max.metres()]
    }
}

impl<'a, S: Arithmetic> Placed<'a, S> {
    /// The box around it in its own space, as a shape.
    pub(crate) fn outline(&self) -> Convex<'a, S> {
        Convex::around(&self.local_bounds())
    }

    /// A place of the world in the model's own space, unless it is too far away to matter.
    pub(super) fn in_model(&self, place: Point) -> Option<Point> {
        // An offset that wraps is still far.
        let offset = place.zip(self.position, i32::wrapping_sub);
        offset.is_within(FAR).then(|| self.rotation.undo_point(offset))
    }

    /// Where another model is in this one's space, unless it is too far for any two models to
    /// touch.
    pub(super) fn locate(&self, other: &Placed<'_, S>) -> Option<Relative<S>> {
        let offset = self.in_model(other.position)?;
        Some(Relative { rotation: Rotation::between(&self.rotation, &other.rotation), offset })
    }

    /// A sphere's centre in the model's space.
    pub(crate) fn centre(&self, sphere: &SphereRecord) -> Point {
        follow_joint(&self.model.shapes, self.pose, &sphere.centre, sphere.bone.get())
    }

    /// The small sphere that reaches farthest in a direction of the model's space, and its point there.
    pub(crate) fn farthest_sphere(&self, direction: Dir<S>) -> Option<(&'a SphereRecord, Vec3<S>)> {
        let points = self.model.shapes.small().iter().map(|small| {
            (
                small,
                self.centre(small).metres::<S>().plus(direction, S::from_raw(small.radius.get())),
            )
        });
        points.reduce(|a, b| if b.1.dot(direction) > a.1.dot(direction) { b } else { a })
    }

    /// The radius that the form gives a sphere.
    pub(super) fn radius(&self, sphere: &SphereRecord) -> i32 {
        if self.form == Form::Triangles { sphere.reach.get() } else { sphere.radius.get() }
    }

    /// The same for a large sphere, which must also hold its small ones in the pose.
    pub(super) fn large_radius(&self, large: &SphereRecord) -> i32 {
        if self.form == Form::Spheres { self.posed_radius(large) } else { self.radius(large) }
    }

    /// Whether its form is triangles in a pose, which may take them out of the spheres that list them.
    pub(super) fn has_posed_triangles(&self) -> bool {
        self.is_skin() && !self.pose.is_empty()
    }

    /// The tree over its triangles, if they are its form and it has one.
    pub(super) fn skin_tree(&self) -> Option<SkinTree<'a>> {
        if self.is_skin() { self.model.skin_tree() } else { None }
    }

    fn is_skin(&self) -> bool {
        self.form == Form::Triangles && !self.model.shapes.joints().is_empty()
    }

    /// A place of the model's own space, in the world.
    pub(crate) fn in_world(&self, local: &Point) -> Point {
        self.position + self.rotation.apply_point(*local)
    }

    /// The box around its form, in its own space.
    pub(crate) fn local_bounds(&self) -> Aabb {
        let shapes = &self.model.shapes;
        if self.form == Form::Hulls || shapes.joints().is_empty() {
            let is_spheres = self.form == Form::Spheres;
            let [min, max] =
                if is_spheres { &shapes.head.sphere_bounds } else { &shapes.head.part_bounds };
            return Aabb { min: Point::load(min), max: Point::load(max) };
        }
        if let Some(tree) = self.skin_tree() {
            return self.blend_boxes(tree.boxes(&tree.head.boxes));
        }
        if self.has_posed_triangles() {
            return self.bound_influences();
        }
        let mut bounds = Aabb::EMPTY;
        for large in shapes.large() {
            bounds.include_box(&Aabb::cube(&self.centre(large), self.large_radius(large)));
        }
        bounds
    }
}

/// Whether a place that the game gives is in range.
pub(super) fn is_place<S: Arithmetic>(position: &Vec3<S>) -> bool {
    position.components().iter().all(|part| part.is_within(WORLD_LIMIT))
}
