//! A walker's move up or down, after its walk. It falls straight onto ground, so that it never
//! creeps down a slope, and slides only on what is too steep to stand on.

use super::region::SETTLED;
use super::{MARGIN, Mobile};
use crate::math::{Aabb, Fraction, Number, Point, Real, Scalar, UNIT_ONE, Vec3, millimetres};
use crate::world::Flags;
use crate::world::mover::from_short;

/// How far to the side a snap may slide, down a wall that is not quite upright.
const SNAP_SLIDE: i32 = millimetres(20);
/// A mover that makes no more than this share of its fall is held fast.
const HELD: i32 = UNIT_ONE / 64;

impl<S: Scalar> Mobile<'_, '_, '_, '_, S> {
    /// Adds `rise` to a walk, and makes the move.
    pub(super) fn rise_or_fall(&mut self, offset: &mut Vec3<S>, rise: S) {
        if rise > S::ZERO {
            offset.y = offset.y.max(rise);
            return self.rise(offset);
        }
        let snaps = self.is_grounded() && !self.mover.has(Flags::NO_SNAP);
        let snap = if snaps { from_short(self.mover.snap) } else { 0 };
        let in_region = snap.min(-self.region.moves.min.y - MARGIN / 2);
        let has_landed = self.fall(offset, -rise, S::from_raw(in_region));
        self.commit(offset);
        if has_landed {
            return;
        }
        if snap > in_region {
            // It looks farther down for ground, and goes to it if there is any.
            let mut moves = Aabb::cube(&Point::ZERO, SNAP_SLIDE + MARGIN);
            (moves.min.y, moves.max.y, *offset) = (-snap - MARGIN, MARGIN, Vec3::ZERO);
            self.region.begin(&moves, offset);
            self.gather();
            if self.fall(offset, S::ZERO, S::from_raw(snap)) {
                self.commit(offset);
                return;
            }
        }
        self.leave_ground();
    }

    fn rise(&mut self, wish: &Vec3<S>) {
        let region = &self.region;
        let ceilings = region.forbidding(wish) & region.those(|it| -it.normal.y >= region.least_up);
        if ceilings != 0 {
            self.meet(ceilings);
            self.mover.velocity.y = self.mover.velocity.y.min(0);
        }
        self.leave_ground();
        self.commit(&self.region.fit(wish));
    }

    /// Adds to a walk a drop, or a snap of up to `snap` if there is ground that near. Says whether
    /// it lands.
    fn fall(&mut self, offset: &mut Vec3<S>, drop: S, snap: S) -> bool {
        let (region, walked) = (&self.region, *offset);
        // The edge of a tread that the mover has rolled only a little way off hides the next tread on
        // steep stairs, so a mover going down keeps to it as it does to ground.
        let (round, step_height) =
            (region.sight.body.round, S::from_raw(from_short(self.mover.step_height)));
        let may_have_nosings =
            !cfg!(jostle_simd) || region.leaning(S::Unit::ONE.half()) & !region.ground != 0;
        let nosings = if !may_have_nosings {
            0
        } else {
            region.those(|plane| {
                let up = plane.normal.y;
                plane.origin.is_tread()
                    && up >= S::Unit::ONE.half()
                    && round - round.times(up) <= step_height
            })
        };
        let most = drop.max(snap) + S::from_raw(SETTLED);
        let (depth, ground) = region.drop_on(&walked, region.ground | nosings, most);
        let (mut steep, mut slope) = (region.below() & !region.ground, 0);
        let mut has_landed = self.land(ground);
        let mut depth = if has_landed { depth.positive() } else { drop };
        loop {
            offset.y = walked.y - depth;
            steep &= if steep == 0 { 0 } else { self.region.forbidding(offset) };
            let first = steep & steep.wrapping_neg();
            let Some(plane) = self.region.take(&mut steep) else { break };
            if !plane.origin.is_face() && self.step_rise(plane) > 0 {
                depth = self.region.drop_on(&walked, first, depth).0.positive();
                has_landed = self.land(first);
            } else {
                slope = first;
            }
        }
        if slope == 0 { has_landed } else { self.slide_down(&walked, offset, slope, has_landed) }
    }

    /// The same when a steep plane is in the way of `offset`.
    fn slide_down(
        &mut self,
        walked: &Vec3<S>,
        offset: &mut Vec3<S>,
        slope: u32,
        has_landed: bool,
    ) -> bool {
        let (region, depth) = (&self.region, walked.y - offset.y);
        *offset = region.fit(offset);
        let slide = *offset - *walked;
        if has_landed {
            // A snap is no reason to be shot sideways.
            let most = walked.flat().max_abs().half().max(S::from_raw(SNAP_SLIDE));
            *offset = *walked + slide.times(most.fraction_of(slide.flat().max_abs()));
            return true;
        }
        // Held fast between steep planes, it stands, so that it can jump out.
        let is_held = -slide.y <= depth.times(S::Unit::from_raw(HELD));
        let supports =
            region.binding(offset) & if is_held { region.below() } else { region.ground };
        let has_landed = self.land(supports);
        if !has_landed {
            self.meet(slope);
        }
        has_landed
    }
}
