//! Moves that are known to be free without a search. There are two kinds.
//!
//! On level floor, one look shows that a square around a walker is whole, with nothing over it. Until
//! the walker has used up that leeway, every move across it is free, and standing still uses none.
//!
//! On any ground, a walker that keeps to one velocity has its region built a little way ahead, and
//! repeats its move for as long as that stays in the region.

use super::Contents;
use super::motion::region::SETTLED;
use super::mover::{Mover, mark};
use crate::asset::mesh::Facet;
use crate::math::{Bounds, Digest, Point, Scalar, WORLD_LIMIT};
use crate::shape::{Column, Upright};

/// Leeway is counted in steps of `1 << SHIFT` stored units, about 8 mm.
const SHIFT: u32 = 9;
/// How far each way a look reaches: 0.4 m.
const LOOK: i32 = 52;
/// The steps to wait after a look that found something.
const WAIT: u16 = 3;

impl Mover {
    fn leeway(&self) -> i32 {
        (self.met.marks >> mark::LEEWAY_SHIFT).into()
    }

    fn set_leeway(&mut self, leeway: i32, wait: u16) {
        self.met.marks = self.met.marks & mark::MET
            | wait << mark::WAIT_SHIFT
            | (leeway as u16) << mark::LEEWAY_SHIFT;
    }

    /// Makes it look again, since it or the level has changed.
    pub(super) fn forget_leeway(&mut self) {
        self.met.marks &= mark::MET & !mark::ALONE;
        self.met.set_stride(Point::ZERO, 0);
    }
}

impl<S: Scalar> Contents<'_, S> {
    /// Makes a move if it is known to be free, and gives what it made.
    #[inline]
    pub(super) fn move_freely(&mut self, slot: usize, wish: Point) -> Option<Point> {
        if wish.y > 0 || self.has_instances() {
            return None;
        }
        let (stride, repeats) = self.mover(slot).met.stride();
        let (made, repeats) =
            if self.mover(slot).met.has(mark::ALONE) && self.use_leeway(slot, wish) {
                (wish.flat(), 0)
            } else if repeats > 0 && stride.flat() == wish.flat() {
                (stride, repeats - 1)
            } else {
                return None;
            };
        let mover = self.mover_mut(slot);
        mover.met.set_stride(made, repeats);
        (mover.centre, mover.velocity.y) = (mover.centre + made, mover.velocity.y.max(0));
        Some(made)
    }

    /// Takes a move from a walker's leeway, if it has enough or can find more.
    #[inline]
    fn use_leeway(&mut self, slot: usize, wish: Point) -> bool {
        let mover = self.mover(slot);
        let (cost, mut leeway) =
            ((wish.flat().largest() + (1 << SHIFT) - 1) >> SHIFT, mover.leeway());
        if cost >= leeway {
            let wait = mover.met.marks >> mark::WAIT_SHIFT & 3;
            if wait > 0 || cost > LOOK / 3 || !self.is_in_the_open(mover) {
                self.mover_mut(slot).set_leeway(0, wait.checked_sub(1).unwrap_or(WAIT));
                return false;
            }
            leeway = LOOK;
        }
        self.mover_mut(slot).set_leeway(leeway - cost, 0);
        true
    }

    #[inline(never)]
    fn is_in_the_open(&self, mover: &Mover) -> bool {
        let (skin, moves) = (
            i32::from(mover.skin),
            Bounds::around(Point::ZERO, Point::new(LOOK << SHIFT, 0, LOOK << SHIFT)),
        );
        let column = Column::around(&Upright::<S>::new(mover.size), S::from_raw(skin), &moves);
        let mut look = Look {
            column,
            moves,
            floor: -mover.extent().y - skin,
            open_edges: 0,
            has_floor: false,
            is_clear: true,
        };
        let bounds = moves.moved(mover.centre).grown(mover.extent() + Point::splat(skin + SETTLED));
        for (_, level) in self.solid_levels() {
            level.mesh.each_near(&bounds, mover.centre, mover.mask, |facet| look.show(facet));
        }
        look.is_clear
            && look.has_floor
            && look.open_edges == 0
            && bounds.max.largest().max(bounds.min.largest()) < WORLD_LIMIT
    }
}

/// What has been seen around a walker, in offsets from its centre.
struct Look<S> {
    column: Column<S>,
    moves: Bounds,
    floor: i32,
    /// A sum over the floor's edges in the square, to which two sides of one edge add nothing.
    open_edges: u32,
    /// Whether there is floor under the square's middle.
    has_floor: bool,
    is_clear: bool,
}

impl<S: Scalar> Look<S> {
    #[inline]
    fn show(&mut self, facet: &Facet) {
        if !self.is_clear {
            return;
        }
        let (lowest, highest) = facet.corners.y.range();
        if highest > self.floor + SETTLED {
            self.is_clear = self.column.misses(&facet.corners.metres());
        } else if lowest >= self.floor - SETTLED {
            self.add_floor(facet);
        }
    }

    #[inline(never)]
    fn add_floor(&mut self, facet: &Facet) {
        let [a, b, c] = facet.corners.points().map(Point::flat);
        let area = (b - a).exact_cross(c - a).y;
        if area == 0 || (area < 0 && facet.one_way) {
            return;
        }
        let is_within = |from: Point, to: Point| from.exact_cross(to).y * area.signum() >= 0;
        self.has_floor = self.has_floor || (is_within(a, b) && is_within(b, c) && is_within(c, a));
        let code = |corner: Point| {
            Digest::new()
                .with(corner.x as u32)
                .with(corner.z as u32 ^ u32::from(facet.surface) << 20)
                .finish()
        };
        let codes = [code(a), code(b), code(c)];
        for (from, to, i) in [(a, b, 0), (b, c, 1), (c, a, 2)] {
            if self.moves.meets(&Bounds::between(from, to)) {
                let (p, q) = (codes[i], codes[(i + 1) % 3]);
                let edge = p.wrapping_sub(q).wrapping_mul(p ^ q | 1);
                self.open_edges =
                    self.open_edges.wrapping_add(if area > 0 { edge } else { edge.wrapping_neg() });
            }
        }
    }
}
