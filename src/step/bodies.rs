//! How two movers meet when they are not both uprights along Y: as props, tilted capsules or hit models.

use super::bumps::MOST_PARTING;
use super::context::{Bump, Step};
use crate::math::{Aabb, Fraction, Number, Point, Scalar};
use crate::model::{Collider, ColliderPair, Counters, DEPTH, Form, Stages, Test};
use crate::scene::Scene;
use crate::shape::TOUCHING;

impl<S: Scalar> Step<'_, '_, S> {
    /// How two movers bump, by the first place at which they are found to overlap.
    pub fn bump_bodies(&mut self, pair @ [i, j]: [usize; 2]) -> Option<Bump<S>> {
        let path = [self.scene.mover(i).state.centre, self.desired(i) - self.desired(j)];
        let (stages, counters) = (self.memory.stages, Some(&mut self.memory.counters));
        meet(self.scene, pair, path, 0, stages, counters)
    }

    /// Whether two movers overlap while the first goes from one offset from the second to another. One
    /// that only brushes past doesn't count.
    pub fn bodies_pass(&self, pair: [usize; 2], [from, to]: [Point; 2]) -> bool {
        let path = [self.scene.mover(pair[1]).state.centre + from, to - from];
        let thinner = if from == to { 0 } else { TOUCHING };
        meet(self.scene, pair, path, thinner, self.memory.stages, None).is_some()
    }
}

/// How one mover runs into another as its centre goes from a place by an offset. Two models that close
/// slowly go through the rooms and the stages, where they end; any other pair is swept exactly.
fn meet<S: Scalar>(
    scene: &Scene<'_, S>,
    [i, j]: [usize; 2],
    [start, offset]: [Point; 2],
    thinner: i32,
    stages: Stages,
    counters: Option<&mut Counters>,
) -> Option<Bump<S>> {
    let (first, second) = (scene.mover(i), scene.mover(j));
    let local = scene.aabb_for(first, second);
    let swept = local.union(local.translated(offset)).translated(start);
    let other = scene
        .aabb_for(second, first)
        .translated(second.state.centre)
        .expanded(Point::splat(TOUCHING));
    swept.overlaps(&other).then_some(())?;
    let (mut body, target) =
        (scene.body_for(first, second, start), scene.body_for(second, first, second.state.centre));

    // They are `depth` deep when `left` of the move is still to come.
    let is_slow = offset.is_within((body.half_thickness() + target.half_thickness()) / 2);
    let (normal, depth, left) = match (&mut body, &target) {
        (Collider::Model(own), Collider::Model(theirs))
            if is_slow && own.form != Form::Triangles && theirs.form != Form::Triangles =>
        {
            own.position += offset;
            if stages.rooms && !share_rooms(scene, &local.translated(start + offset), &other) {
                if let Some(it) = counters {
                    it.rooms = it.rooms.wrapping_add(1);
                }
                return None;
            }
            let mut test = Test::new(theirs, stages.bits() | DEPTH, counters);
            test.against_model(own);
            let touch = test.overlap().filter(|touch| touch.depth > S::from_raw(thinner))?;
            (touch.normal, touch.depth, S::Unit::ZERO)
        }
        _ => {
            let pair = ColliderPair { body: &body, target: &target, mask: u16::MAX };
            let (direction, length) = offset.metres::<S>().normalize();
            match pair.nearest(-thinner) {
                Some(hit) => (hit.normal, -hit.distance, S::Unit::ONE),
                None if offset == Point::ZERO => return None,
                None => {
                    let hit = pair.cast(direction, length, thinner)?;
                    (hit.normal, S::ZERO, (length - hit.distance).fraction_of(length))
                }
            }
        }
    };
    // What they would still close by counts in full, and what was there before only so far.
    let toward = -offset.height::<S>(normal);
    let depth = (toward.times(left) + depth).min(S::from_raw(MOST_PARTING) + toward);
    let time = S::Unit::ONE - depth.fraction_of(toward.max(depth));
    Some(Bump { normal, depth, overlap: (depth - toward).positive(), time })
}

/// Rooms fill all of space, so AABBs that overlap share one in every level.
fn share_rooms<S: Scalar>(scene: &Scene<'_, S>, a: &Aabb, b: &Aabb) -> bool {
    scene
        .levels
        .each_solid()
        .map(|(_, level)| level.rooms())
        .all(|rooms| rooms.touched(a) & rooms.touched(b) != 0)
}
