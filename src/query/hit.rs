//! What a query takes and what it gives.

use crate::Handle;
use crate::handle::Kind;
use crate::math::{Arithmetic, METRE, Point, Scalar, Vec3};
use crate::scene::{MoverSets, Targets};
use crate::shape::{Impact, Separation, UprightSize};

/// The path of a ray or a sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Ray<S> {
    /// Where it starts.
    pub from: Vec3<S>,
    /// The way it goes. It need not have length one; with no length at all, the ray misses.
    pub direction: Vec3<S>,
    /// How far it goes, up to 16,000 m.
    pub length: S,
}

/// What a query looks at. The default is everything but triggers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Filter {
    /// The kinds of thing.
    pub targets: Targets,
    /// The layers of the surfaces, instances and movers.
    pub mask: u16,
    /// The movers to pass by, as their [`mover_bit`](Handle::mover_bit)s.
    pub ignore: u32,
}

impl Filter {
    /// Everything but triggers.
    pub const ALL: Self = Self::only(Targets::all().difference(Targets::TRIGGERS));

    /// Only these kinds of thing.
    pub const fn only(targets: Targets) -> Self {
        Self { targets, mask: u16::MAX, ignore: 0 }
    }

    /// The same, but passing by a mover, such as the one that shoots.
    #[must_use]
    pub fn ignoring(self, mover: Handle) -> Self {
        Self { ignore: self.ignore | mover.mover_bit(), ..self }
    }

    /// The spheres, capsules and cylinders that it doesn't rule out as a set.
    pub(crate) fn upright_movers(&self, sets: &MoverSets) -> u32 {
        if self.targets.contains(Targets::MOVERS) {
            sets.live & !sets.props & !self.ignore
        } else {
            0
        }
    }
}

impl Default for Filter {
    fn default() -> Self {
        Self::ALL
    }
}

/// The answer to every query. An index that doesn't apply is [`Hit::NONE`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(C)]
pub struct Hit<S> {
    /// How far a ray or sweep went, or how far the closest point is. For an overlap it is the
    /// depth, made negative.
    pub distance: S,
    /// The place on what was hit.
    pub point: Vec3<S>,
    /// Points from what was hit toward the query.
    pub normal: Vec3<S>,
    /// The level, instance or mover.
    pub handle: Handle,
    /// The game's value for it.
    pub user: u32,
    /// The index of the triangle in its source file.
    pub triangle: u32,
    /// The index of that triangle's object in the source file.
    pub object: u32,
    /// The large sphere of a model.
    pub large_sphere: u32,
    /// The small sphere of a model.
    pub small_sphere: u32,
    /// The convex part of a model.
    pub part: u32,
    /// The joint of an animated model.
    pub bone: u32,
    /// The material of the surface, or zero where there is none.
    pub material: u16,
    /// The layers of the surface, or else of the instance or mover.
    pub layers: u16,
    /// Whether it met the front of a triangle, or the outside of a solid.
    pub front: bool,
    /// Whether it started inside.
    pub inside: bool,
}

impl<S> Hit<S> {
    /// Stands for an index that doesn't apply.
    pub const NONE: u32 = u32::MAX;
}

impl<S: Scalar> Default for Hit<S> {
    /// A hit on nothing, to fill a buffer with.
    fn default() -> Self {
        Self {
            distance: S::ZERO,
            point: Vec3::ZERO,
            normal: Vec3::ZERO,
            handle: Handle::NULL,
            user: 0,
            material: 0,
            layers: 0,
            triangle: Self::NONE,
            object: Self::NONE,
            large_sphere: Self::NONE,
            small_sphere: Self::NONE,
            part: Self::NONE,
            bone: Self::NONE,
            front: false,
            inside: false,
        }
    }
}

/// The game's buffer for hits, which keeps those with the least distances, in order.
pub trait HitBuffer<S: Scalar> {
    /// How many it holds.
    fn capacity(&self) -> usize;
    /// The distance and the handle of the hit at an index, which are what hits are sorted by.
    fn rank(&self, index: usize) -> (S, Handle);
    /// Copies the hit at an index to the next, if there is a next.
    fn shift(&mut self, index: usize);
    /// Writes the hit at an index, if there is one.
    fn set(&mut self, index: usize, hit: &Hit<S>);

    /// Adds a hit to the `count` that have been offered.
    fn insert(&mut self, count: &mut usize, hit: &Hit<S>) {
        let mut index = self.capacity().min(*count);
        while index > 0 && (hit.distance, hit.handle) < self.rank(index - 1) {
            index -= 1;
            self.shift(index);
        }
        self.set(index, hit);
        *count += 1;
    }
}

impl<S: Scalar> HitBuffer<S> for [Hit<S>] {
    fn capacity(&self) -> usize {
        self.len()
    }

    fn rank(&self, index: usize) -> (S, Handle) {
        self.get(index).map_or((S::ZERO, Handle::NULL), |hit| (hit.distance, hit.handle))
    }

    fn shift(&mut self, index: usize) {
        if let Some([from, to, ..]) = self.get_mut(index..) {
            *to = *from;
        }
    }

    fn set(&mut self, index: usize, hit: &Hit<S>) {
        if let Some(slot) = self.get_mut(index) {
            *slot = *hit;
        }
    }
}

/// A hit before its names are looked up, which most never need.
#[derive(Clone, Copy, Debug)]
pub struct Found<S: Arithmetic> {
    /// Where, and which way.
    pub impact: Impact<S>,
    /// What was hit.
    pub owner: Handle,
    /// The id of a triangle of a level's mesh, or what the owner's model says of it.
    pub piece: u32,
    /// That triangle's surface.
    pub surface: u16,
    /// Whether it is the front.
    pub front: bool,
}

impl<S: Scalar> Found<S> {
    /// Nothing, which is farther than anything.
    pub const NONE: Self = Self::on(Handle::NULL, Impact::within(S::FARTHEST));

    /// As a hit with no names, for an upright that is `gap` away from it.
    pub fn as_hit(&self, centre: &Point, size: UprightSize, gap: S) -> Hit<S> {
        let separation = &Separation { normal: self.impact.normal, distance: gap };
        self.as_hit_at(
            (*centre + size.metres::<S>().contact(separation, S::ZERO).to_point()).metres(),
        )
    }

    /// The same, at a known place.
    pub fn as_hit_at(&self, point: Vec3<S>) -> Hit<S> {
        let Impact { distance, ref normal, inside } = self.impact;
        Hit {
            distance,
            point,
            normal: normal.map(S::from_unit),
            handle: self.owner,
            front: self.front,
            inside,
            ..Hit::default()
        }
    }
}

impl<S: Arithmetic> Found<S> {
    /// How far a cast need go once it has a hit at a distance. A cast enters even the boxes around its
    /// start only after the least length.
    pub fn limit_after(distance: S) -> S {
        distance.max(S::from_raw(1))
    }

    /// A hit on a shape that has no pieces.
    pub const fn on(owner: Handle, impact: Impact<S>) -> Self {
        Self { impact, owner, front: !impact.inside, surface: 0, piece: u32::MAX }
    }
}

/// What a cast gives its hits to.
pub trait Take<S: Arithmetic> {
    /// Takes a hit, and gives the distance past which it wants no more: a negative one when it wants
    /// none at all.
    fn take(&mut self, found: &Found<S>) -> S;
}

/// Any one of those.
pub type Sink<'f, S> = dyn Take<S> + 'f;

/// Becomes the nearest hit. What a cast starts inside comes before what it only touches.
impl<S: Arithmetic> Take<S> for Found<S> {
    fn take(&mut self, found: &Self) -> S {
        let (new, old) = (&found.impact, &self.impact);
        // The order in which instances are found depends on the world's history, and a hit must not.
        let is_tie = new.distance == old.distance && new.inside == old.inside;
        let wins_tie =
            is_tie && found.owner.slot(Kind::Instance).is_some() && found.owner < self.owner;
        if new.distance < old.distance || (new.inside && !old.inside) || wins_tie {
            *self = *found;
        }
        Self::limit_after(self.impact.distance)
    }
}

/// Says whether there is any hit.
impl<S: Arithmetic> Take<S> for bool {
    fn take(&mut self, _: &Found<S>) -> S {
        *self = true;
        S::from_raw(-METRE)
    }
}

/// Hands every hit to a function.
pub struct Each<F>(pub F);

impl<S: Arithmetic, F: FnMut(&Found<S>)> Take<S> for Each<F> {
    fn take(&mut self, found: &Found<S>) -> S {
        self.0(found);
        S::FARTHEST
    }
}
