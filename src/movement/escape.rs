//! The wide search for a way out of several solids, whose own shortest ways may oppose each other.
//!
//! Along each of many directions it finds where the mover would have left all that it is in. A direction
//! is of use if the mover enters no other surface before that.

use super::context::MoveContext;
use super::obstacle::{Class, Obstacle, Source};
use super::plane::SETTLED;
use super::shape::{ConvexBody, Course};
use super::solver::MAX_PLANES;
use crate::math::{Aabb, Arithmetic, Dir, METRE, Point};
use crate::shape::{Impact, Separation};

/// How often the way out is shortened by sliding toward where the mover was.
const REFINEMENTS: usize = 3;
/// How many triangles of one surface, one after another, a way out may go along.
const STRETCHES: usize = 4;
/// The longest way out, whatever the mover's size.
const LONGEST: i32 = 32 * METRE;

impl<S: Arithmetic> MoveContext<'_, '_, S> {
    /// Goes to the nearest free place within the mover's height, if that is nearer than `rival`, and says
    /// whether it did. It spends the region.
    pub fn escape(&mut self, rival: Option<S>) -> bool {
        let (start, aabb) = (self.centre(), self.shape.aabb());
        let height = (aabb.max - aabb.min).max_abs().min(LONGEST) + 2 * self.rules.skin;
        // The lattice's directions can be a fifth off the best, which the refinement makes up.
        let (mut length, mut best) = (S::from_raw(height + height / 4), None);
        for direction in (0..27 + 2 * MAX_PLANES).filter_map(|index| self.direction(index)) {
            if let Some(exit) = self.exit_along(direction, length) {
                (length, best) = (exit, Some(direction.offset(exit)));
            }
        }
        let Some(offset) = best.filter(|&offset| self.within_bounds(offset) == offset) else {
            return false;
        };
        let mut path = [start + offset; REFINEMENTS + 1];
        self.result.state.centre = start + offset;
        for place in path.iter_mut().skip(1) {
            self.slide_toward(start);
            *place = self.centre();
        }
        let length = (self.centre() - start).metres::<S>().length();
        if length > S::from_raw(height) || rival.is_some_and(|rival| rival <= length + self.skin())
        {
            self.result.state.centre = start;
            return false;
        }
        path.into_iter().for_each(|place| self.trace(place));
        true
    }

    /// The ways to the corners, edges and faces of a cube, and then each plane's normal both ways.
    fn direction(&self, index: usize) -> Option<Dir<S>> {
        let Some(index) = index.checked_sub(27) else {
            // Up comes first, and so wins a tie.
            let part = |digit: usize| [0, METRE, -METRE][digit % 3];
            let way = Point::new(part(index / 3), part(index), part(index / 9));
            return way.metres::<S>().try_normalize().map(|(direction, _)| direction);
        };
        let plane = self.region.planes.get(index / 2)?;
        Some(if index % 2 == 0 { plane.normal } else { -plane.normal })
    }

    /// How far the mover must go in a direction to be free, if that is under `most` and the way is clear.
    fn exit_along(&self, direction: Dir<S>, most: S) -> Option<S> {
        let (centre, skin) = (self.centre(), self.rules.skin);
        let (aabb, end) = (self.shape.aabb().expanded(Point::splat(skin)), direction.offset(most));
        let within = aabb.union(aabb.translated(end)).translated(centre);
        let mut way = Way {
            centre,
            direction,
            skin: self.skin(),
            exit: S::ZERO,
            clear: most,
            passed: S::ZERO,
            seam: most,
        };
        for _ in 0..STRETCHES {
            self.obstacles.visit(&within, &mut |obstacle| {
                let Source { class, one_way, .. } = obstacle.source();
                if way.exit < way.clear && class != Class::Mover && !one_way {
                    let reach = way.clear.to_raw() + skin;
                    let each = &mut |part: &dyn ConvexBody<S>| way.add(part, obstacle);
                    self.shape.each_part_near(obstacle, centre, reach, each);
                }
            });
            if way.exit >= way.clear || way.exit < way.seam {
                return (way.exit < way.clear).then_some(way.exit);
            }
            (way.passed, way.seam) = (way.exit, most);
        }
        None
    }

    /// Goes to the nearest place to `goal` that its region allows.
    fn slide_toward(&mut self, goal: Point) {
        let desired = (goal - self.centre()).metres::<S>();
        let moves = Aabb::cube(&Point::ZERO, desired.length().to_raw());
        self.collect_up_to(Class::Platform, moves, desired, Course::Slide);
        self.advance(self.region.solve(self.region.all(), desired));
    }
}

/// One direction out.
struct Way<S: Arithmetic> {
    centre: Point,
    direction: Dir<S>,
    skin: S,
    /// After this distance the mover has left all that it was in.
    exit: S,
    /// Up to this distance it has entered nothing else.
    clear: S,
    /// A triangle whose plane the mover is in may be more of a surface that it overlaps. Those that it
    /// enters within this distance count as that.
    passed: S,
    /// Where it enters the next such triangle.
    seam: S,
}

impl<S: Arithmetic> Way<S> {
    fn add(&mut self, part: &dyn ConvexBody<S>, obstacle: &Obstacle<'_, S>) {
        let (centre, direction) = (self.centre, self.direction);
        let separation = |distance: S, skin: S| {
            let found = part.separation(obstacle, centre + direction.offset(distance), S::FARTHEST);
            Separation { distance: found.distance - skin, ..found }
        };
        let distance = separation(S::ZERO, S::ZERO).distance;
        if distance >= S::ZERO {
            // It may slide along what it only touches.
            let skin = distance.min(self.skin).half();
            let mut impact = Impact::within(self.clear);
            if !impact.advance(&direction, S::ZERO, |gone| separation(gone, skin)) {
                return;
            }
            let is_past = |normal| part.distance_along(obstacle, centre, normal) < S::ZERO;
            if !matches!(obstacle, Obstacle::Face(it) if is_past(it.normal) && is_past(-it.normal))
            {
                self.clear = impact.distance;
                return;
            }
            if impact.distance > self.passed {
                self.seam = self.seam.min(impact.distance);
                return;
            }
        }
        // A cast back from beyond the obstacle finds where the mover leaves it.
        let beyond =
            self.skin + S::from_raw(SETTLED) - part.distance_along(obstacle, centre, direction);
        let beyond = beyond.min(self.clear);
        let mut impact = Impact::within(beyond);
        if impact.advance(&-direction, S::ZERO, |back| separation(beyond - back, self.skin)) {
            self.exit = self.exit.max(beyond - impact.distance);
        } else {
            self.exit = self.exit.max(beyond);
        }
    }
}
