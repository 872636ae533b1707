//! Pushing a mover out of what it was placed in, or of a platform that moved into it. Other movers
//! don't count here: the level always wins.

use super::context::MoveContext;
use super::input::MoveFlags;
use super::obstacle::Class;
use super::plane::{Plane, SETTLED};
use super::shape::Course;
use super::solver::{Constraint, solve};
use crate::math::{Aabb, Arithmetic, METRE, Point, Vec3};

/// The most pushes in one step. Each sees the planes of a new place.
const PUSHES: usize = 3;

impl<S: Arithmetic> MoveContext<'_, '_, S> {
    /// Takes the shortest way out of everything that the mover's skin is in, as far as there is one.
    ///
    /// The wide search is dear, so it is not made again for a mover that it has failed to free. One that is
    /// `under_way` has come into something by its own move, such as the rim of a one-way surface, and so that has
    /// hindered it.
    #[inline(never)] // Keeps its locals off the stack of every other move.
    pub fn depenetrate(&mut self, was_stuck: bool, under_way: bool) {
        if self.region.overflowed {
            self.collect_around(0);
        }
        if let Some(plane) = self.region.planes.iter().find(|it| under_way && it.is_in_skin()) {
            self.result.note_glance(plane);
        }
        let mut may_search = !was_stuck;
        for _ in 0..PUSHES {
            // A way out that is much longer than the depth runs along a shallow wedge.
            let depth = self.region.depth(|class| class != Class::Mover).to_raw();
            let reach = (depth.min(METRE) * 3).max(depth.min(4 * METRE)) + self.rules.skin;
            self.collect_around(reach);
            if !self.region.is_in_skin() {
                return;
            }
            let mut push = self.find_push(reach, Class::Platform);
            if may_search && self.is_worth_a_search(push) {
                may_search = false;
                if self.escape(push.map(Vec3::length)) {
                    self.collect_around(0);
                    continue;
                }
                self.collect_around(reach);
            }
            if push.is_none() && self.note_crusher(self.skin().half()) {
                push = self.find_push(reach, Class::Still);
            }
            let (Some(push), start) = (push, self.centre()) else { break };
            let is_shallow = S::from_raw(depth) < self.skin();
            self.commit(push);
            if is_shallow {
                return;
            }
            if self.centre() == start {
                break;
            }
        }
        self.collect_around(0);
        self.note_crusher(self.skin());
        if self.region.depth(|class| class == Class::Still) > self.skin() {
            self.result.flag(MoveFlags::STUCK);
        }
    }

    /// Whether the mover is inside something still, and no platform, with no push that is nearly as short
    /// as it is deep. No way out can be shorter than that.
    fn is_worth_a_search(&self, push: Option<Vec3<S>>) -> bool {
        let depth = self.region.depth(|class| class == Class::Still);
        depth > self.skin()
            && self.region.depth(|class| class == Class::Platform) <= self.skin()
            && push.is_none_or(|push| push.length() > depth + depth.half().half())
    }

    /// Notes the platform that the mover's skin is deepest in, past `depth`, and says whether there is one.
    fn note_crusher(&mut self, depth: S) -> bool {
        let is_deep =
            |plane: &&Plane<S>| plane.source.class == Class::Platform && plane.gap < -depth;
        let planes = self.region.planes.iter().filter(is_deep);
        let Some(deepest) = planes.reduce(|a, b| if b.gap < a.gap { b } else { a }) else {
            return false;
        };
        self.result.crusher = deepest.source.owner;
        self.result.flag(MoveFlags::CRUSHED);
        true
    }

    /// The shortest move within `reach` that takes the mover out of the classes up to `softest`, and no
    /// deeper into the rest. In a tight place it settles for less than its whole skin.
    fn find_push(&self, reach: i32, softest: Class) -> Option<Vec3<S>> {
        [0, 2, 7].into_iter().find_map(|eighths| {
            let given_up = S::from_raw(self.rules.skin * eighths / 8);
            let constraints = self.region.constraints(self.region.all(), |plane| {
                // Whatever else it gives up, it goes no deeper than half its skin into anything.
                let least = (plane.gap + self.skin().half()).positive();
                let is_left = plane.source.class <= softest;
                let room = if is_left { (plane.gap + given_up).min(least) } else { plane.room() };
                Constraint { normal: plane.normal, room }
            });
            let push = solve(&constraints, Vec3::ZERO);
            let is_out =
                constraints.iter().all(|each| each.room_after(push) > -S::from_raw(SETTLED / 2));
            (is_out && push.max_abs().to_raw() < reach).then_some(push)
        })
    }

    fn collect_around(&mut self, reach: i32) {
        let moves = Aabb::cube(&Point::ZERO, reach);
        self.collect_up_to(Class::Platform, moves, Vec3::ZERO, Course::Slide);
    }
}
