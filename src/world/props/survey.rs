//! Giving a region its planes, where the mover or the obstacle is made of convex pieces.
//!
//! Each pair of pieces that can meet needs a plane, unless one that is already kept holds them
//! apart. As in a level, faces go first, so that they hide the edges that lie flush with them.

use super::Moving;
use super::grid::Nearby;
use super::lump::Lump;
use super::solid::{Search, Solid};
use crate::math::{Bounds, Dir, Number, Point, Real, Scalar, UNIT_ONE, Vec3};
use crate::model::Piece;
use crate::shape::{Convex, Separation, Triangle, advance};
use crate::world::motion::ledge::{LEVEL, Ledge, NEAR, NEARER};
use crate::world::motion::region::{FLATNESS, Origin, Pass, Plane, Region, SETTLED};
use crate::world::{Contents, Handle};

/// A normal that agrees with a face's this well, in Q2.30, is that face's.
const ALIKE: i32 = UNIT_ONE - (1 << 12);

/// What a body is about to become, by a turn or a new pose.
pub(super) struct Change<'v, S: Scalar> {
    pub goal: &'v Solid<'v, S>,
    /// How far each piece goes toward its place in the goal. Only spheres go part of the way.
    pub share: S::Unit,
}

/// One look at all that is near a mover.
pub(super) struct Survey<'v, 'r, S: Scalar> {
    pub region: &'v mut Region<'r, S>,
    pub mover: Moving<'v>,
    pub body: &'v Solid<'v, S>,
    /// With a change, a plane parts the pieces both before and after it, and has the gap after.
    pub change: Option<&'v Change<'v, S>>,
    /// The body's skin can reach all of this box.
    pub bounds: Bounds,
    /// No point of the body's skin goes farther than this.
    pub reach: i32,
    pub faces_only: bool,
    /// Whether an edge is waiting for the faces to be done.
    pub put_off: bool,
}

impl<S: Scalar> Contents<'_, S> {
    #[inline]
    pub(super) fn survey_instances(
        &self,
        mover: Moving<'_>,
        carrier: Handle,
        bounds: &Bounds,
        region: &mut Region<'_, S>,
    ) {
        let platforms = self.core.sets.platforms & !carrier.mover_bit();
        if self.is_prop(mover.0)
            || Nearby::new(self, bounds, platforms).next(self, bounds).is_some()
        {
            let (body, (bounds, reach)) = (self.body(mover), self.narrowed(mover, bounds));
            Survey {
                region,
                mover,
                body: &body,
                change: None,
                bounds,
                reach,
                faces_only: true,
                put_off: false,
            }
            .run(self, platforms);
        }
    }

    /// The box that a mover's body can reach, given that which the upright around it can; and how far
    /// that is.
    #[inline(never)]
    fn narrowed(&self, mover: Moving<'_>, bounds: &Bounds) -> (Bounds, i32) {
        let (upright, body) = (mover.1.bounds(), self.body_bounds(mover));
        let (low, high) = (bounds.min - upright.min, bounds.max - upright.max);
        let reach = low.zip(high, |low, high| high.max(-low)).metres::<S>().length().to_raw();
        (Bounds { min: body.min + low, max: body.max + high }, reach + FLATNESS)
    }

    /// A convex piece is a tread where a square, lowered onto it, comes to rest on a walkable slope.
    pub(super) fn survey_ledge(
        &self,
        mover: Moving<'_>,
        bounds: &Bounds,
        origin: Point,
        ledge: &mut Ledge<S>,
    ) {
        let mut nearby = Nearby::new(self, bounds, self.core.sets.platforms);
        while let Some((_, instance)) = nearby.next(self, bounds) {
            if !self.stops(&instance.state, mover) {
                continue;
            }
            let solid = self.solid(instance);
            let mut search = Search::within(&solid, bounds);
            while let Some(piece) = search.next(&solid, mover.1.mask) {
                show_ledge(&solid.lump(piece, origin), mover.1.least_up::<S>(), ledge);
            }
        }
    }
}

#[inline(never)]
fn show_ledge<S: Scalar>(lump: &Lump<'_, S>, least_up: S::Unit, ledge: &mut Ledge<S>) {
    if let Some(facet) = lump.facet() {
        return ledge.show(&facet);
    }
    let top = ledge.limit;
    for reach in [NEAR, NEARER] {
        let apart = |drop: S| {
            let centre = Point::upward((top - drop).to_raw());
            lump.parts_from(&Convex::cuboid(centre, Point::new(reach, 0, reach)))
        };
        let Some(impact) = advance(-Vec3::UP, (S::ZERO, top + S::from_raw(LEVEL)), &apart) else {
            return;
        };
        if !impact.inside && impact.normal.y >= least_up {
            return ledge.add_tread(top - impact.distance);
        } else if !impact.inside {
            return;
        }
    }
    ledge.is_covered = true;
}

impl<S: Scalar> Survey<'_, '_, S> {
    /// Looks at the levels, if the mover is a prop, and at the static instances and these platforms.
    #[inline]
    pub(super) fn run(&mut self, contents: &Contents<'_, S>, platforms: u32) {
        let is_prop = contents.is_prop(self.mover.0);
        for (levels, faces_only) in [(true, true), (true, false), (false, true), (false, false)] {
            self.faces_only = faces_only;
            if !(faces_only || core::mem::take(&mut self.put_off)) {
                continue;
            }
            if !levels {
                self.instances(contents, platforms, is_prop);
            } else if is_prop {
                self.levels(contents);
            }
        }
    }

    #[inline(never)]
    fn levels(&mut self, contents: &Contents<'_, S>) {
        let (bounds, mover) = (self.bounds, self.mover.1);
        for (handle, level) in contents.solid_levels() {
            self.region.owner = handle;
            level.mesh.near(&bounds, mover.centre, mover.mask, &mut |facet| {
                self.obstacle(&Lump::of_facet(facet))
            });
        }
    }

    #[inline(never)]
    fn instances(&mut self, contents: &Contents<'_, S>, platforms: u32, is_prop: bool) {
        let mut nearby = Nearby::new(contents, &self.bounds, platforms);
        while let Some((slot, instance)) = nearby.next(contents, &self.bounds) {
            if !contents.stops(&instance.state, self.mover) {
                continue;
            }
            self.region.owner = contents.name(slot, &instance.state);
            let solid = contents.solid(instance);
            let mut search = Search::within(&solid, &self.bounds);
            while let Some(piece) = search.next(&solid, self.mover.1.mask) {
                let lump = solid.lump(piece, self.mover.1.centre);
                if matches!(piece, Piece::Triangle { .. }) && !is_prop {
                    self.show(&lump);
                } else if self.region.pass != Pass::Second {
                    self.obstacle(&lump);
                }
            }
        }
        self.region.settle();
    }

    /// An upright mover meets a model's triangles just as it meets a level's.
    #[inline(never)]
    fn show(&mut self, lump: &Lump<'_, S>) {
        if let Some(facet) = lump.facet().filter(|_| self.faces_only) {
            self.region.show(&facet);
        }
    }

    #[inline(never)]
    fn obstacle(&mut self, other: &Lump<'_, S>) {
        let (body, origin) = (self.body, self.mover.1.centre);
        let mut search =
            Search::new(body, origin + other.shape.centre, other.shape.bound + self.reach);
        while let Some(piece) = search.next(body, u16::MAX) {
            let pair = Pair { piece, own: &body.volume(piece, origin).shape, other };
            if !self.is_settled(&pair) {
                let apart = other.parts_from(pair.own);
                self.choose_plane(&pair, &apart);
            }
        }
    }

    /// Whether a pair needs no search for its nearest points, at least for now.
    #[inline(never)]
    fn is_settled(&mut self, pair: &Pair<'_, S>) -> bool {
        let skin = self.region.skin;
        let hides = |plane: &Plane<S>| {
            // As for triangles, a mover with little skin left gets no allowance.
            let allowance = S::from_raw(if plane.gap < -skin.half().half() { 2 } else { FLATNESS });
            self.measure(pair, plane.normal)
                .is_some_and(|apart| apart.distance - skin >= plane.gap - allowance)
        };
        if self.region.planes.iter().any(hides) {
            return true;
        }
        let (Some(front), Some(corners)) = (pair.other.front(), pair.other.shape.corners()) else {
            return false;
        };
        let is_before = (pair.own.centre - corners[0]).height::<S>(front) >= S::ZERO;
        let face = self.measure(pair, if is_before { front } else { -front });
        if face.is_some_and(|face| !self.region.can_reach(&face)) {
            return true;
        }
        if self.faces_only {
            let triangle = Triangle {
                corners: crate::math::Corners::from(corners).metres::<S>(),
                normal: front,
            };
            let is_over = |face: &Separation<S>| {
                let nearest = pair.own.support(-face.normal).metres::<S>();
                let height = (nearest - triangle.corners.point(0)).along(face.normal);
                height >= S::from_raw(pair.own.radius)
                    && triangle.holds(nearest - face.normal.by(height))
            };
            match face.filter(is_over) {
                Some(face) if is_before || !pair.other.one_way => self.keep(pair, &face, true),
                Some(_) => {}
                None => self.put_off = true,
            }
        }
        self.faces_only
    }

    /// Keeps the plane between a pair's nearest points, or that of a face which serves better.
    #[inline(never)]
    fn choose_plane(&mut self, pair: &Pair<'_, S>, apart: &Separation<S>) {
        let mut best =
            Separation { normal: apart.normal, distance: self.after_change(pair, apart) };
        if !self.region.can_reach(&best) || !pair.other.stops(apart) {
            return;
        }
        let (skin, wish) = (self.region.skin, self.region.wish);
        let left = |plane: &Separation<S>| plane.distance - skin + wish.along(plane.normal);
        // No face is farther from the mover, along its normal, than these two points are.
        let between = (pair.own.support(-apart.normal) - pair.other.shape.support(apart.normal))
            .metres::<S>();
        let clear = if self.change.is_some() { skin.half() } else { skin - S::from_raw(SETTLED) };
        let (hinders, mut is_face) = (left(&best) < S::ZERO, false);
        for normal in (0..).map_while(|index| pair.other.face(index)) {
            if normal.along(apart.normal) >= S::Unit::from_raw(ALIKE) {
                is_face = true;
            }
            // An edge that lies flush with what the mover slides on would trip it.
            if hinders
                && between.along(normal) - S::from_raw(pair.own.radius) > clear
                && pair.other.distance(pair.own, normal) > clear
                && let Some(face) =
                    self.measure(pair, normal).filter(|face| left(face) > left(&best))
            {
                (best, is_face) = (face, true);
            }
        }
        if is_face || !self.faces_only {
            self.keep(pair, &best, is_face);
        } else {
            self.put_off = true;
        }
    }

    /// How far apart a pair is along a normal, unless a change is coming and it doesn't part them now.
    #[inline(never)]
    fn measure(&self, pair: &Pair<'_, S>, normal: Dir<S>) -> Option<Separation<S>> {
        let now = Separation { normal, distance: pair.other.distance(pair.own, normal) };
        (self.change.is_none() || now.distance > self.region.skin.half().half())
            .then(|| Separation { normal, distance: self.after_change(pair, &now) })
    }

    #[inline(never)]
    fn after_change(&self, pair: &Pair<'_, S>, now: &Separation<S>) -> S {
        let Some(change) = self.change else { return now.distance };
        let goal = change.goal.volume(pair.piece, self.mover.1.centre).shape;
        now.distance + (pair.own.reach(-now.normal) - goal.reach(-now.normal)).times(change.share)
    }

    #[inline(never)]
    fn keep(&mut self, pair: &Pair<'_, S>, apart: &Separation<S>, is_face: bool) {
        let region = &mut *self.region;
        if region.pass != Pass::Check {
            // This one was not hidden, so it is the tighter of any two that face the same way.
            if let Some(index) = region.planes.iter().position(|plane| {
                plane.normal == apart.normal
                    && plane.origin.owner == region.owner
                    && plane.gap >= apart.distance - region.skin
            }) {
                region.planes.swap_remove(index);
            }
        } else if self.change.is_some() {
            if apart.distance + region.wish.along(apart.normal)
                < region.skin - region.skin.half().half()
            {
                region.allowed = S::Unit::ZERO;
            }
            return;
        }
        let origin =
            Origin { owner: region.owner, surface: pair.other.surface, is_face, is_tread: false };
        region.keep_with_reach(apart, pair.own.reach(-apart.normal), origin);
    }
}

/// A piece of a mover, and an obstacle.
struct Pair<'p, S: Scalar> {
    piece: Piece,
    own: &'p Convex<'p, S>,
    other: &'p Lump<'p, S>,
}
