//! A walker's move up or down, after its walk. It falls straight onto ground, so that it never
//! creeps down a slope, and slides only on what is too steep to stand on.

use super::region::{Plane, SETTLED};
use super::{MARGIN, Mobile};
use crate::math::{Bounds, Fraction, Number, Point, Real, Scalar, Vec3, millimetres};
use crate::world::Flags;
use crate::world::mover::from_short;

/// How far to the side a snap may slide, down a wall that is not quite upright.
const SNAP_SLIDE: i32 = millimetres(20);

impl<S: Scalar> Mobile<'_, '_, S> {
    /// Adds `rise` to a walk, and makes the move.
    #[inline(never)]
    pub(super) fn rise_or_fall(&mut self, walked: Vec3<S>, rise: S) {
        if rise > S::ZERO {
            return self.rise(walked, rise);
        }
        let (snap, in_region) = self.snaps();
        let (offset, has_landed) = self.fall(walked, -rise, S::from_raw(in_region));
        self.commit(offset);
        if !has_landed && (snap <= in_region || !self.snap_down(snap)) {
            self.leave_ground();
        }
    }

    /// How far it may be snapped down, and how much of that the region covers.
    #[inline]
    pub(super) fn snaps(&self) -> (i32, i32) {
        let snaps = self.is_grounded() && !self.mover.has(Flags::NO_SNAP);
        let snap = if snaps { from_short(self.mover.snap) } else { 0 };
        (snap, snap.min(-self.moves.min.y - MARGIN / 2))
    }

    #[inline]
    pub(super) fn land(&mut self, ground: &Plane<S>) {
        self.stand_on(ground);
        self.mover.velocity.y = self.mover.velocity.y.max(0);
    }

    #[inline(never)]
    fn rise(&mut self, walked: Vec3<S>, rise: S) {
        let wish = Vec3::new(walked.x, walked.y.greater(rise), walked.z);
        let offset = self.fit(wish);
        let stops = |plane: &&Plane<S>| {
            -plane.normal.y >= self.region.least_up && plane.limit().forbids(wish)
        };
        if let Some(ceiling) = self.region.planes.iter().find(stops).copied() {
            self.meet(&ceiling);
            self.mover.velocity.y = self.mover.velocity.y.min(0);
        }
        self.leave_ground();
        self.commit(offset);
    }

    /// The move after a drop, or after a snap of up to `snap` if there is ground that near; and
    /// whether it lands.
    #[inline(never)]
    fn fall(&mut self, walked: Vec3<S>, drop: S, snap: S) -> (Vec3<S>, bool) {
        let (mut depth, mut ground) = (drop.greater(snap) + S::from_raw(SETTLED), None);
        for plane in self
            .region
            .planes
            .iter()
            .filter(|plane| self.is_walkable(plane) || self.is_nosing(plane))
        {
            let room = plane.limit().after(walked).greater(S::ZERO);
            if room < depth.times(plane.normal.y) {
                (depth, ground) = (room.over(plane.normal.y), Some(plane));
            }
        }
        let (mut depth, mut has_landed) =
            (if ground.is_some() { depth } else { drop }, ground.is_some());
        if let Some(&ground) = ground {
            self.land(&ground);
        }
        let mut slope = None;
        for index in 0..self.region.planes.len() {
            let Some(&plane) = self.region.planes.get(index) else { break };
            if plane.normal.y <= S::Unit::ZERO
                || !plane.limit().forbids(walked - Vec3::upward(depth))
            {
                continue;
            }
            if !plane.origin.is_face && self.step_rise(&plane).is_some() {
                depth = depth
                    .times(plane.limit().after(walked).fraction_of(depth.times(plane.normal.y)));
                self.land(&plane);
                has_landed = true;
            } else {
                slope = Some(index);
            }
        }
        match slope {
            Some(slope) => self.slide_down(walked, depth, slope, has_landed),
            None => (walked - Vec3::upward(depth), has_landed),
        }
    }

    /// Whether a plane is the edge of a tread that the mover has rolled only a little way off. On
    /// steep stairs it hides the next tread, so a mover going down keeps to it as it does to ground.
    #[inline]
    fn is_nosing(&self, plane: &Plane<S>) -> bool {
        let round = self.region.body.round;
        plane.origin.is_tread
            && plane.normal.y >= S::Unit::ONE.half()
            && round - round.times(plane.normal.y)
                <= S::from_raw(from_short(self.mover.step_height))
    }

    /// The same when a steep plane is in the way.
    #[inline(never)]
    fn slide_down(
        &mut self,
        walked: Vec3<S>,
        depth: S,
        slope: usize,
        has_landed: bool,
    ) -> (Vec3<S>, bool) {
        let slide = self.fit(walked - Vec3::upward(depth)) - walked;
        if has_landed {
            // A snap is no reason to be shot sideways.
            let most = walked.flat().largest().half().greater(S::from_raw(SNAP_SLIDE));
            return (walked + slide.times(most.fraction_of(slide.flat().largest())), true);
        }
        // Held fast between steep planes, it stands, so that it can jump out.
        let (offset, is_held) =
            (walked + slide, -slide.y <= depth.times(S::Unit::from_raw(1 << 24)));
        let supports = |plane: &&Plane<S>| {
            plane.normal.y > S::Unit::ZERO
                && plane.limit().binds(offset)
                && (is_held || self.is_walkable(plane))
        };
        if let Some(&ground) = self.region.planes.iter().find(supports) {
            self.land(&ground);
            return (offset, true);
        }
        if let Some(&slope) = self.region.planes.get(slope) {
            self.meet(&slope);
        }
        (offset, false)
    }

    /// Looks farther down for ground, and goes to it if there is any.
    #[inline(never)]
    fn snap_down(&mut self, snap: i32) -> bool {
        let side = SNAP_SLIDE + MARGIN;
        let moves = Bounds {
            min: Point::new(-side, -snap - MARGIN, -side),
            max: Point::new(side, MARGIN, side),
        };
        self.gather(moves, Vec3::ZERO);
        let (offset, has_landed) = self.fall(Vec3::ZERO, S::ZERO, S::from_raw(snap));
        if has_landed {
            self.commit(offset);
        }
        has_landed
    }
}
