//! All that there is to say of what a mover met. A move keeps only a normal and an owner for each contact,
//! so the rest is looked up when it is asked for.

use super::hit::{Found, Hit};
use super::view::Queries;
use crate::Handle;
use crate::math::{Dir, METRE, Number, Point, Real, Scalar, millimetres, thousandths};
use crate::model::ColliderPair;
use crate::movement::{ConvexBody, MovingShape, Obstacle, UprightShape};
use crate::scene::checks::MAX_REACH;
use crate::scene::{Object, SceneObstacles};
use crate::shape::{Impact, Separation, UprightSize};

/// The search for a contact first looks this far past the mover's skin, and then twice as far each time.
const FIRST_REACH: i32 = millimetres(20);
/// A surface counts only if its normal agrees with that of the contact by more than this, in Q2.30.
const AGREES: i32 = thousandths(50);

/// One of a mover's three contacts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum ContactKind {
    /// Its [ground](crate::MoverState::ground).
    Ground,
    /// Its [wall](crate::MoverState::wall).
    Wall,
    /// Its [ceiling](crate::MoverState::ceiling).
    Ceiling,
}

/// Where a mover met something, and how hard.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Collision<S> {
    /// The place and all its names, as a query gives them. The distance is the gap that is left.
    pub hit: Hit<S>,
    /// How fast the two were closing along the normal at the start of the step.
    pub speed: S,
}

/// A place on an obstacle that a mover is near.
#[derive(Clone, Copy)]
struct Touch<S: Scalar> {
    found: Found<S>,
    point: Point,
    /// The touch for which this is least is the one that a contact was.
    cost: S,
}

impl<S: Scalar> Queries<'_, '_, S> {
    /// One contact of the mover that some obstacles are for, if it has that.
    pub fn contact(
        &self,
        obstacles: &SceneObstacles<'_, '_, S>,
        kind: ContactKind,
    ) -> Option<Collision<S>> {
        let (mover, contacts) = (obstacles.mover, &obstacles.mover.state.contacts);
        let (contact, rebound) = match kind {
            ContactKind::Ground => (&contacts.ground, Point::ZERO),
            ContactKind::Wall => (&contacts.wall, mover.last.rebound),
            ContactKind::Ceiling => (&contacts.ceiling, mover.last.rebound),
        };
        let normal = mover.direction_in_world::<S>(contact.normal.direction::<S>());
        let nearest =
            |normal| self.nearest(obstacles, contact.owner, mover.state.centre + rebound, normal);
        // The two may have gone on past each other, so that nothing faces that way any more.
        let hit = nearest(Some(normal)).or_else(|| nearest(None))?;
        let other = if kind == ContactKind::Ground {
            mover.last.ground_velocity
        } else {
            self.velocity_of(contact.owner)
        };
        let speed = (other - mover.last.velocity).height::<S>(normal).positive();
        Some(Collision { hit: Hit { normal: normal.map(S::from_unit), ..hit }, speed })
    }

    /// Where that mover ran into something in a step of `dt`, or else where it is now nearest to that.
    pub fn meeting(
        &self,
        obstacles: &SceneObstacles<'_, '_, S>,
        other: Handle,
        dt: S::Unit,
    ) -> Option<Collision<S>> {
        let closing = obstacles.mover.last.velocity - self.velocity_of(other);
        let centre = self.first_touch(obstacles, other, closing.scaled::<S>(dt));
        let hit =
            self.nearest(obstacles, other, centre.unwrap_or(obstacles.mover.state.centre), None)?;
        Some(Collision {
            hit,
            speed: (-closing.height::<S>(hit.normal.map(S::to_unit))).positive(),
        })
    }

    /// The velocity with which a mover began its step. Anything else counts as still.
    fn velocity_of(&self, handle: Handle) -> Point {
        self.scene
            .mover_slot(handle)
            .map_or(Point::ZERO, |slot| self.scene.mover(slot).last.velocity)
    }

    /// Where a mover's centre first brought it to an object on its way by an offset, as seen from where the
    /// object has ended the step.
    fn first_touch(
        &self,
        obstacles: &SceneObstacles<'_, '_, S>,
        other: Handle,
        offset: Point,
    ) -> Option<Point> {
        let (mover, object) = (obstacles.mover, obstacles.find(other)?);
        let Object::Mover(slot) = object else { return None };
        let (apart, now) =
            (mover.start() - self.scene.mover(slot).start(), self.scene.mover(slot).state.centre);
        apart.is_within(offset.max_abs() + 4 * MAX_REACH).then_some(())?;
        let (body, (target, _)) =
            (&self.scene.body(mover, now + apart), &obstacles.collider(object)?);
        let (direction, length) = offset.metres::<S>().normalize();
        let hit = ColliderPair { body, target, mask: u16::MAX }.cast(direction, length, 0)?;
        Some(now + apart + direction.offset(hit.distance))
    }

    /// The place on something that a mover touches with its centre at a place, or comes nearest to. If the
    /// normal of the contact is known, the place is one that faces that way.
    fn nearest(
        &self,
        obstacles: &SceneObstacles<'_, '_, S>,
        owner: Handle,
        centre: Point,
        normal: Option<Dir<S>>,
    ) -> Option<Hit<S>> {
        let object = obstacles.find(owner);
        (object.is_some() || self.scene.levels.get(owner).is_some()).then_some(())?;
        let Touch { mut found, point, .. } = obstacles.with_shape(|shape| {
            let (mut reach, mut best) =
                (i32::from(obstacles.mover.settings.skin) + FIRST_REACH, None::<Touch<S>>);
            while best.is_none() && reach <= MAX_REACH {
                let mut offer = |obstacle: &Obstacle<'_, S>| {
                    if obstacle.source().owner == owner {
                        each_touch(shape, obstacle, centre, reach, &mut |separation, place| {
                            let touch = weigh(obstacle, separation, place, normal);
                            best = touch
                                .filter(|it| best.is_none_or(|best| it.cost < best.cost))
                                .or(best);
                        });
                    }
                };
                let within = &shape.aabb().expanded(Point::splat(reach)).translated(centre);
                match object {
                    Some(object) => obstacles.visit_object_within(object, within, &mut offer),
                    None => obstacles.search_levels(within, &mut offer),
                }
                reach *= 2;
            }
            best
        })?;
        match (object, self.scene.levels.get(owner)) {
            (_, Some((_, level))) => found.surface = level.mesh.triangle(found.piece)?.surface,
            (Some(Object::Mover(slot)), _)
                if self.scene.instance_for(self.scene.mover(slot), obstacles.mover).is_none() =>
            {
                found.piece = Hit::<S>::NONE;
            }
            _ => {}
        }
        Some(self.describe(&found, point, UprightSize::POINT, S::ZERO))
    }
}

/// Gives `each` the separation of every part of a shape that is within `reach` of an obstacle, and the part's
/// nearest point.
pub(super) fn each_touch<S: Scalar>(
    shape: &dyn MovingShape<S>,
    obstacle: &Obstacle<'_, S>,
    centre: Point,
    reach: i32,
    each: &mut dyn FnMut(Separation<S>, Point),
) {
    shape.each_part_near(obstacle, centre, reach, &mut |part| {
        let separation = part.separation(obstacle, centre, S::from_raw(reach));
        if separation.has_normal() && separation.distance <= S::from_raw(reach) {
            each(separation, centre + part.nearest_point(separation.normal).to_point());
        }
    });
}

/// An obstacle as the one that a contact may have been with, given the mover's separation from it and the
/// mover's nearest point.
fn weigh<S: Scalar>(
    obstacle: &Obstacle<'_, S>,
    separation: Separation<S>,
    place: Point,
    normal: Option<Dir<S>>,
) -> Option<Touch<S>> {
    let Separation { normal: own, distance } = separation;
    let normal = normal.unwrap_or(own);
    (own.dot(normal) > S::Unit::from_raw(AGREES)).then_some(())?;
    // Where a whole side of the mover is as near, its point may lie beyond the obstacle's rim.
    let from =
        |place| UprightShape::<S>::new(UprightSize::POINT).separation(obstacle, place, S::FARTHEST);
    let beside = from(place);
    let astray = |other: Dir<S>, weight: i32| {
        S::from_raw(weight) - S::from_raw(weight).times(other.dot(normal))
    };
    // Of two triangles on one edge, it is the one that faces the same way.
    let face = obstacle.face_toward(normal).map_or(S::ZERO, |face| astray(face, millimetres(1)));
    let cost =
        distance + astray(own, METRE / 4) + (beside.distance - distance).half().half() + face;
    let (key, impact) = (obstacle.key(), Impact { distance, normal: own, inside: false });
    let front =
        !matches!(obstacle, Obstacle::Face(face) if face.normal.dot(normal) < S::Unit::ZERO);
    let found = Found { piece: key.piece, front, ..Found::on(key.owner, impact) };
    // From afar, a place just past a face's rim seems to be on the face, and so it is measured again from there.
    let rough = place - beside.normal.offset(beside.distance);
    let rest = from(rough);
    Some(Touch { found, point: rough - rest.normal.offset(rest.distance), cost })
}
