//! Making room for a prop to turn, or to change its pose.
//!
//! A turn is made in increments so short that every point goes nearly straight. Each needs planes that
//! part the prop from its obstacles before it, and a push that leaves the prop before them after it. A
//! point that is before a plane at both ends of a straight path never crosses it.

use super::context::{MoveContext, Scratch};
use super::input::{Motion, MoveInput, MoveResult};
use super::obstacle::Obstacles;
use super::pieces::slide_moves;
use super::plane::{Feature, Plane};
use super::shape::Course;
use super::solver::{Constraint, solve};
use crate::math::{Arithmetic, Fraction, METRE, Number, Point, UnitQuat, Vec3, millimetres};

/// The farthest that a prop is pushed for one change.
const LONGEST_PUSH: i32 = 16 * METRE;

/// The most of its skin that a turn may take from a prop. The push that gives it back ignores other movers.
const MOST_GIVEN_UP: i32 = millimetres(5);

/// The next rotation on the way to another.
pub struct Increment {
    pub rotation: UnitQuat,
    /// No point of the prop goes farther than this.
    pub sweep: i32,
}

impl Increment {
    /// A little over half its sweep, so that rounding leaves no third part.
    pub fn half(&self) -> i32 {
        self.sweep / 8 * 5
    }

    /// The longest increment over which no point within `radius` strays more than a quarter of the skin
    /// from a straight line, or goes farther than `longest`.
    pub fn toward<S: Arithmetic>(
        [from, to]: [UnitQuat; 2],
        radius: i32,
        skin: i32,
        longest: i32,
    ) -> Self {
        let arc = |radius: i32, angle: u32| ((i64::from(radius) * i64::from(angle)) >> 30) as i32;
        let (mut angle, mut share) = (from.angle_to::<S>(to), S::Unit::ONE);
        loop {
            let sweep = arc(radius, angle);
            if arc(sweep, angle) <= 2 * skin && sweep <= longest.max(0) {
                let rotation = if share < S::Unit::ONE { from.toward::<S>(to, share) } else { to };
                return Self { rotation, sweep };
            }
            (angle, share) = (angle / 2, share.half());
        }
    }
}

/// The shortest push with which a shape can reach its goal and stay clear, if there is one. No point of
/// the shape goes farther than `sweep` on the way there.
///
/// The same search serves for a desired move that follows the push, if the shape slides and that is short.
pub fn make_room<S: Arithmetic>(
    obstacles: &dyn Obstacles<S>,
    input: &MoveInput<'_, S>,
    sweep: i32,
    scratch: &mut Scratch<'_, S>,
) -> Option<Point> {
    let result = &mut MoveResult::starting_from(input.state);
    let mut context = MoveContext::new(obstacles, input, scratch, result);
    let reach = sweep.min(LONGEST_PUSH) + input.rules.skin;
    let is_shared =
        input.rules.motion == Motion::Slide && input.desired.is_within(input.shape.radius() / 2);
    let piece = if is_shared { input.desired } else { Point::ZERO };
    context.collect(
        slide_moves::<S>(piece).expanded(Point::splat(reach)),
        piece.metres(),
        Course::Slide,
    );
    let all = context.region.all();
    let constraints = context
        .region
        .constraints(all, |plane| Constraint { normal: plane.normal, room: plane.gap });
    let push = solve(&constraints, Vec3::ZERO).to_point();
    if !push.is_within(reach) || context.within_bounds(push) != push {
        return None;
    }
    let is_whole = !context.region.overflowed;
    if !is_whole {
        context.collect_along(push);
    }
    let given_up = context.skin().half().half().min(S::from_raw(MOST_GIVEN_UP));
    let is_clear =
        |plane: &Plane<S>| plane.gap + push.height::<S>(plane.normal) > -plane.tolerance(given_up);
    context.region.planes.iter().all(is_clear).then_some(())?;
    let region = context.region;
    region.shift(push);
    // These were measured before the turn, and the turned shape may meet their obstacles elsewhere or not at all.
    let unsure = region.select(|plane| plane.feature != Feature::Face || plane.is_remote);
    let is_true =
        unsure == 0 || region.binding(region.solve(region.all(), piece.metres())) & unsure == 0;
    region.ready_for = (is_shared && is_whole && is_true).then_some(piece);
    Some(push)
}

#[cfg(test)]
mod tests {
    use super::Increment;
    use crate::math::{Arithmetic, Fixed, METRE, Quat, Scalar, UnitQuat, millimetres};

    fn check<S: Scalar + Arithmetic>() {
        let [x, y, z, w] = [0.0, 0.02_f64.sin(), 0.0, 0.02_f64.cos()].map(S::from_f64);
        let goal = UnitQuat::from_quat(Quat { x, y, z, w }).unwrap();
        let next =
            |from, longest| Increment::toward::<S>([from, goal], METRE, millimetres(10), longest);
        assert_eq!(next(UnitQuat::NONE, i32::MAX).rotation, goal);
        // At 1 m from the axis, 0.04 radians are 40 mm.
        let half = next(UnitQuat::NONE, millimetres(28));
        assert!(half.rotation != goal && half.sweep >= millimetres(20));
        assert_eq!(next(half.rotation, millimetres(28)).rotation, goal);
    }

    #[test]
    fn a_turn_that_is_halved_ends_with_its_second_half() {
        check::<f32>();
        check::<Fixed>();
    }
}
