//! Telling stairs from slopes, for a camera and for a model's lean.

use super::contacts::each_touch;
use crate::math::{Dir, Number, Point, Real, Scalar, Vec3, micrometres, millimetres};
use crate::movement::{MAX_SPEED, MoveFlags, Obstacles};
use crate::scene::SceneObstacles;

/// Ground is no farther than this from a mover's skin.
const TOUCHED: i32 = millimetres(2);
/// A rise that is within this of what a slope accounts for is only rounding.
const ROUNDING: i32 = micrometres(300);

/// What a mover stands on, whether by its flat or its edge.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Tread<S> {
    /// The normal of that surface itself. On the nose of a stair the ground's normal leans, and this doesn't.
    pub normal: Vec3<S>,
    /// How far stairs and ledges took the mover up in the last step, or if negative down. Slopes, jumps,
    /// falls and platforms don't count. A camera that takes this off, and then eases it back, climbs smoothly.
    pub stepped: S,
}

/// The tread of the mover that some obstacles are for, if it is on the ground.
pub fn tread<S: Scalar>(obstacles: &SceneObstacles<'_, '_, S>) -> Option<Tread<S>> {
    let (mover, contacts) = (obstacles.mover, &obstacles.mover.state.contacts);
    contacts.ground.is_some().then_some(())?;
    let start = mover.start() + mover.last.carry;
    let made = mover.in_frame::<S>((mover.state.centre - start).clamped(MAX_SPEED));
    // The least and the most that the slopes at either end of the move would have lifted it by.
    let mut lifts = None::<(S, S)>;
    let mut note_slope = |normal: Dir<S>| {
        let lift = (-made.flat().height::<S>(normal)).over(normal.y);
        lifts = Some(lifts.map_or((lift, lift), |(least, most)| (least.min(lift), most.max(lift))));
    };
    let (mut normal, mut best) = (contacts.ground.normal.direction::<S>(), S::Unit::ZERO);
    each_tread(obstacles, start, &mut |face, _| note_slope(face));
    each_tread(obstacles, mover.state.centre, &mut |face, touch| {
        note_slope(face);
        if face.dot(touch) > best {
            (normal, best) = (face, face.dot(touch));
        }
    });
    let rise = S::from_raw(made.y);
    let stepped = lifts.map_or(S::ZERO, |(least, most)| rise - rise.clamp(least, most));
    let counts =
        contacts.flags.contains(MoveFlags::KEPT_GROUND) && stepped.abs() > S::from_raw(ROUNDING);
    let normal = mover.direction_in_world::<S>(normal).map(S::from_unit);
    Some(Tread { normal, stepped: if counts { stepped } else { S::ZERO } })
}

/// Visits the surfaces that a mover can stand on and touches from above, with its centre at a place. Each has
/// its own normal and that of the touch, in the mover's frame.
fn each_tread<S: Scalar>(
    obstacles: &SceneObstacles<'_, '_, S>,
    centre: Point,
    each: &mut dyn FnMut(Dir<S>, Dir<S>),
) {
    let mover = obstacles.mover;
    let (reach, up) =
        (i32::from(mover.settings.skin) + TOUCHED, mover.direction_in_world::<S>(Vec3::UP));
    let least = S::Unit::from_raw(mover.settings.rules().cos_slope);
    obstacles.with_shape(|shape| {
        obstacles.visit(
            &shape.aabb().expanded(Point::splat(reach)).translated(centre),
            &mut |obstacle| {
                each_touch(shape, obstacle, centre, reach, &mut |touch, _| {
                    // Something round has no faces, and is its own tread.
                    let faces = [touch.normal, up]
                        .map(|way| obstacle.face_toward(way).unwrap_or(touch.normal));
                    let face = faces.into_iter().find(|face| face.dot(up) >= least);
                    if let Some(face) = face.filter(|_| touch.normal.dot(up) > S::Unit::ZERO) {
                        each(
                            mover.direction_in_frame::<S>(face),
                            mover.direction_in_frame::<S>(touch.normal),
                        );
                    }
                });
            },
        );
    });
}
