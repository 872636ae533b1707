//! Giving a region its planes, where the mover or the obstacle is made of convex pieces.
//!
//! Each pair of pieces that can meet needs a plane, unless one that is already kept holds them
//! apart. As in a level, faces go first, so that they hide the edges that lie flush with them.

use super::Look;
use super::grid::Nearby;
use super::lump::Lump;
use super::search::{Ball, Search};
use super::solid::Solid;
use crate::Level;
use crate::asset::mesh::MeshTriangle;
use crate::math::{Aabb, Dir, METRE, Number, Point, Real, Scalar, UNIT_ONE, Vec3};
use crate::shape::{Convex, Separation};
use crate::world::Contents;
use crate::world::motion::plane::Origin;
use crate::world::motion::region::{FLATNESS, Pass, Region, SETTLED};

/// A normal that agrees with a face's this well, in Q2.30, is that face's.
const ALIKE: i32 = UNIT_ONE - (1 << 12);
/// More than the error in the direction between the nearest points of two round shapes.
const ASKEW: i32 = UNIT_ONE / 8;

/// What a body is about to become, by a turn or a new pose.
pub(in crate::world) struct Goal<'v, S: Scalar> {
    pub(super) solid: &'v Solid<'v, S>,
    /// How far each piece goes toward its place in the goal. Only spheres go part of the way.
    pub share: S::Unit,
}

/// The distance along a normal that doesn't part a pair.
const NO_WAY: i32 = -8192 * METRE;

/// One look at all that is near a mover.
struct Survey<'v, 'r, S: Scalar> {
    region: &'v mut Region<'r, S>,
    look: &'v Look<'v, S>,
    body: &'v Solid<'v, S>,
    reach: &'v Reach,
    faces_only: bool,
    /// Whether an edge is waiting for the faces to be done.
    put_off: bool,
}

/// Where the skin of a body can get to.
struct Reach {
    bounds: Aabb,
    /// The ball around the offsets that a point of the skin can have from one of the body.
    moves: Ball,
}

impl<S: Scalar> Contents<'_, S> {
    pub(super) fn survey(&self, look: &Look<'_, S>, region: &mut Region<'_, S>) {
        let (mover, platforms) = (look.mover, self.core.sets.platforms & !look.carrier.mover_bit());
        let is_prop = self.is_prop(look.slot);
        if !is_prop && !self.is_any_within(look.bounds, platforms) {
            return;
        }
        let (body, reach) = (&self.body(mover, &mover.centre), &self.reach(look));
        let mut survey = Survey { region, look, body, reach, faces_only: true, put_off: false };
        // The faces and the edges of the levels, and then those of the instances.
        for round in if is_prop { 0 } else { 2 }..4 {
            survey.faces_only = round & 1 == 0;
            if core::mem::take(&mut survey.put_off) || survey.faces_only {
                if round < 2 { survey.levels(self) } else { survey.instances(self, platforms) }
            }
        }
    }

    fn reach(&self, &Look { mover, bounds, .. }: &Look<'_, S>) -> Reach {
        let centres = bounds.expanded(-mover.extent());
        Reach {
            bounds: self.body_bounds(mover, &centres),
            moves: Ball::around::<S>(&centres, &mover.centre),
        }
    }
}

impl<S: Scalar> Survey<'_, '_, S> {
    fn levels(&mut self, contents: &Contents<'_, S>) {
        let (bounds, mover) = (&self.reach.bounds, self.look.mover);
        let (mut facet, mut lump) = (MeshTriangle::default(), Lump::NONE);
        for (handle, Level { mesh, .. }) in contents.solid_levels() {
            self.region.owner = handle;
            // A walk through the grid would take too much stack, were it under way during a search.
            let mut count = 0;
            while let Some(chunk) = &mesh.nth_chunk_near(bounds, count) {
                let (corner, mut slots) = (chunk.seen_from(mover.centre), chunk.slots_near(bounds));
                while slots != 0 {
                    if mesh.read(
                        chunk,
                        slots.trailing_zeros() as usize,
                        &corner,
                        mover.mask,
                        &mut facet,
                    ) {
                        lump.set_facet(&facet);
                        self.obstacle(&lump);
                    }
                    slots &= slots - 1;
                }
                count += 1;
            }
        }
    }

    fn instances(&mut self, contents: &Contents<'_, S>, platforms: u32) {
        let (bounds, Look { mover, slot: own, .. }) = (&self.reach.bounds, self.look);
        let mut nearby = Nearby::new(contents, bounds, platforms);
        while let Some((slot, instance)) = nearby.next(contents) {
            if !contents.stops(&instance.state, *own) {
                continue;
            }
            self.region.owner = contents.name(slot, &instance.state);
            let solid = contents.solid(instance);
            let ball = Ball::around::<S>(bounds, &mover.centre);
            let mut search = Search::new(&solid, &mover.centre, &ball);
            search.lump.surface = instance.state.material;
            while search.next(mover.mask) {
                if (contents.is_prop(*own) || !self.show(&search.lump))
                    && self.region.pass != Pass::Second
                {
                    self.obstacle(&search.lump);
                }
            }
        }
        self.region.settle();
    }

    /// An upright mover meets a model's triangles just as it meets a level's. Says if this is one.
    fn show(&mut self, lump: &Lump<'_, S>) -> bool {
        let Some(facet) = &lump.facet() else { return false };
        if self.faces_only {
            self.region.show(facet);
        }
        true
    }

    fn obstacle(&mut self, other: &Lump<'_, S>) {
        let near = self.reach.moves.reaching(&other.shape);
        let mut search = Search::new(self.body, &self.look.mover.centre, &near);
        while search.next(u16::MAX) {
            let (own, mut apart) = (&mut search.lump, Separation::default());
            if !self.is_settled(own, other) {
                other.parts_from(&mut own.shape, &mut apart);
                self.choose_plane(own, other, &apart);
            }
        }
    }

    /// Whether a plane that is kept holds a pair apart, or a triangle's own is out of reach.
    fn is_settled(&self, own: &Lump<'_, S>, other: &Lump<'_, S>) -> bool {
        let (skin, quarter) = (self.region.skin, self.region.skin.half().half());
        let least = if self.look.goal.is_some() { quarter } else { S::from_raw(NO_WAY) };
        for plane in self.region.planes.iter() {
            // As for triangles, a mover with little skin left gets no allowance.
            let allowance = S::from_raw(if plane.gap < -quarter { 2 } else { FLATNESS });
            if self.measure(own, other, &plane.normal, least) - skin >= plane.gap - allowance {
                return true;
            }
        }
        let Some(normal) = other.shape.face_normal() else { return false };
        let mut face = Separation { normal, distance: S::ZERO };
        if own.shape.centre.height::<S>(face.normal) < other.shape.reach(face.normal) {
            face.normal = -face.normal;
        }
        face.distance = self.measure(own, other, &face.normal, least);
        !self.region.can_reach(&face)
    }

    /// Keeps the plane between a pair's nearest points, or that of a face which serves better.
    fn choose_plane(&mut self, own: &Lump<'_, S>, other: &Lump<'_, S>, apart: &Separation<S>) {
        let mut best = *apart;
        best.distance = self.after_change(own, &apart.normal, apart.distance);
        if !self.region.can_reach(&best)
            || !other.stops(&apart.normal)
            || (other.one_way && apart.distance <= -S::from_raw(FLATNESS))
        {
            return;
        }
        let (skin, wish) = (self.region.skin, &self.region.wish);
        let mut left = best.distance + wish.dot(best.normal);
        let clear =
            if self.look.goal.is_some() { skin.half() } else { skin - S::from_raw(SETTLED) };
        let (hinders, mut is_face) = (left < skin, false);
        for normal in (0..).map_while(|index| other.face(index)) {
            let cosine = normal.dot(apart.normal);
            is_face |= cosine >= S::Unit::from_raw(ALIKE);
            // An edge that lies flush with what the mover slides on would trip it. No face is farther
            // from the mover, along its normal, than their nearest points are.
            if hinders && apart.distance.times(cosine + S::Unit::from_raw(ASKEW)) > clear {
                let distance = self.measure(own, other, &normal, clear);
                let after = distance + wish.dot(normal);
                if after > left {
                    (best, left, is_face) = (Separation { normal, distance }, after, true);
                }
            }
        }
        if !is_face && self.faces_only {
            self.put_off = true;
            return;
        }
        let (region, gap) = (&mut *self.region, best.distance - skin);
        let origin = Origin::new(region.owner, other.surface, is_face);
        if region.pass != Pass::Check {
            // Many pieces of a prop would otherwise each keep a plane for one floor.
            for plane in region.planes.iter_mut() {
                if same_bits(&plane.normal, &best.normal)
                    && plane.origin.owner == origin.owner
                    && plane.gap >= gap
                {
                    return (plane.gap, plane.origin) = (gap, origin);
                }
            }
        } else if self.look.goal.is_some() {
            if left < skin - skin.half().half() {
                region.allowed = S::Unit::ZERO;
            }
            return;
        }
        region.keep_with_reach(&best, own.shape.reach(-best.normal), origin);
    }

    /// How far apart a pair will be along a normal, if it is more than `least` apart now.
    fn measure(&self, own: &Lump<'_, S>, other: &Lump<'_, S>, normal: &Dir<S>, least: S) -> S {
        let now = other.distance(&own.shape, normal);
        if now > least { self.after_change(own, normal, now) } else { S::from_raw(NO_WAY) }
    }

    fn after_change(&self, own: &Lump<'_, S>, normal: &Dir<S>, now: S) -> S {
        let Some(goal) = self.look.goal else { return now };
        let (mut end, inward) = (Convex::POINT, -*normal);
        goal.solid.fill(own.piece, &self.look.mover.centre, &mut end);
        now + (own.shape.reach(inward) - end.reach(inward)).times(goal.share)
    }
}

fn same_bits<U: Number>(a: &Vec3<U>, b: &Vec3<U>) -> bool {
    bytemuck::must_cast_ref::<_, Point>(a) == bytemuck::must_cast_ref::<_, Point>(b)
}
