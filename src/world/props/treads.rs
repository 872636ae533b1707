//! The tops of steps that are made of instances and platforms.

use super::grid::Nearby;
use super::lump::Lump;
use super::search::{Ball, Search};
use crate::math::{Aabb, Point, Scalar, Vec3, metres};
use crate::shape::{Convex, Impact};
use crate::world::Contents;
use crate::world::motion::ledge::{LEVEL, Ledge, NEAR, NEARER};

impl<S: Scalar> Contents<'_, S> {
    pub(super) fn survey_ledge(
        &self,
        slot: usize,
        bounds: &Aabb,
        origin: &Point,
        ledge: &mut Ledge<S>,
    ) {
        let mut nearby = Nearby::new(self, bounds, self.core.sets.platforms);
        while let Some((_, instance)) = nearby.next(self) {
            if self.stops(&instance.state, slot) {
                let solid = self.solid(instance);
                let ball = Ball::around::<S>(bounds, origin);
                let mut search = Search::new(&solid, origin, &ball);
                while search.next(self.mover(slot).mask) {
                    show(&search.lump, ledge);
                }
            }
        }
    }
}

/// A convex piece is a tread where a square, lowered onto it, comes to rest on a walkable slope.
fn show<S: Scalar>(lump: &Lump<'_, S>, ledge: &mut Ledge<S>) {
    if let Some(facet) = &lump.facet() {
        return ledge.show(facet);
    }
    let top = ledge.limit;
    for &reach in &[NEAR, NEARER] {
        let square = &mut Convex::cuboid(Point::upward(top), Point::new(reach, 0, reach));
        let mut impact = Impact::within(metres(top + LEVEL));
        if !lump.meets(square, &Vec3::DOWN, &mut impact) {
            return;
        }
        if !impact.inside {
            if impact.normal.y >= ledge.least_up {
                ledge.add_tread(top - impact.distance.to_raw());
            }
            return;
        }
    }
    ledge.is_covered = true;
}
