//! The tops of steps that are made of instances and platforms.

use super::Moving;
use super::grid::Nearby;
use super::lump::Lump;
use super::search::{Ball, Search};
use crate::math::{Bounds, Point, Scalar, Vec3};
use crate::shape::Convex;
use crate::world::Contents;
use crate::world::motion::ledge::{LEVEL, Ledge, NEAR, NEARER};

impl<S: Scalar> Contents<'_, S> {
    #[inline]
    pub(super) fn survey_ledge(
        &self,
        mover: &Moving<'_>,
        bounds: &Bounds,
        origin: &Point,
        ledge: &mut Ledge<S>,
    ) {
        let mut nearby = Nearby::new(self, bounds, self.core.sets.platforms);
        while let Some((_, instance)) = nearby.next(self) {
            if self.stops(&instance.state, mover) {
                let solid = self.solid(instance);
                let ball = Ball::around::<S>(bounds, origin);
                let mut search = Search::new(&solid, origin, &ball);
                while search.next(mover.1.mask) {
                    show(&search.lump, mover.1.least_up::<S>(), ledge);
                }
            }
        }
    }
}

/// A convex piece is a tread where a square, lowered onto it, comes to rest on a walkable slope.
#[inline(never)]
fn show<S: Scalar>(lump: &Lump<'_, S>, least_up: S::Unit, ledge: &mut Ledge<S>) {
    if let Some(facet) = &lump.facet() {
        return ledge.show(facet);
    }
    let top = ledge.limit;
    for &reach in &[NEAR, NEARER] {
        let square = &mut Convex::cuboid(Point::upward(top.to_raw()), Point::new(reach, 0, reach));
        let Some(impact) = &lump.met_by(square, &Vec3::DOWN, top + S::from_raw(LEVEL)) else {
            return;
        };
        if !impact.inside {
            if impact.normal.y >= least_up {
                ledge.add_tread(top - impact.distance);
            }
            return;
        }
    }
    ledge.is_covered = true;
}
