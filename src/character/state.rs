//! A character as the game keeps it, and as the mover that it stands for.

use crate::Error;
use crate::math::{METRE, Point, Scalar, Transform, UnitQuat, Vec3, WORLD_LIMIT};
use crate::movement::MAX_SPEED;
use crate::scene::checks::{checked_place, checked_up, checked_vector};
use crate::scene::{Mover, MoverDef, Scene, SceneObstacles, Shape};
use crate::snapshot::{BodyRows, decode_body, encode_body, is_sound, is_unit};
use crate::status::require;

/// The whole state of a sphere, capsule or cylinder, for [`World::move_character`](crate::World::move_character).
///
/// The game may copy it, and may change its fields between moves. A number that is left as it was stands for
/// the exact one, which may have more bits than it shows.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Character<S> {
    /// Its shape. A change keeps its lowest point, and is never refused for want of room.
    pub shape: Shape<S>,
    /// Its lowest point. A change places it anew, off the ground.
    pub position: Vec3<S>,
    /// As a [mover's](crate::MoverState::velocity).
    pub velocity: Vec3<S>,
    /// As a [mover's](crate::MoverState::carried_velocity).
    pub carried_velocity: Vec3<S>,
    /// The way that is up for it. A change turns it as [`World::set_up`](crate::World::set_up) does, or is
    /// undone if there is no room for that.
    pub up: Vec3<S>,
    /// All zeros, or a mover's rows and then where its ground was.
    pub(crate) kept: [u32; KEPT_WORDS],
}

const KEPT_WORDS: usize = size_of::<Kept>() / 4;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Kept {
    body: BodyRows,
    ground_position: Point,
    /// All zeros, unless its ground can move.
    ground_rotation: [i32; 4],
}

impl<S: Scalar> Character<S> {
    /// The default character, at rest with its lowest point at `position`.
    pub fn at(position: Vec3<S>) -> Self {
        let MoverDef { shape, velocity, .. } = MoverDef::at(position);
        let up = Point::upward(METRE).metres();
        Self { shape, position, velocity, carried_velocity: velocity, up, kept: [0; KEPT_WORDS] }
    }

    /// The state of a mover that is no prop.
    pub(crate) fn of(scene: &Scene<'_, S>, mover: &Mover) -> Self {
        let ground =
            scene.instance_of(mover.state.contacts.ground.owner).map(|it| scene.transform(it));
        let kept = Kept {
            body: encode_body(mover),
            ground_position: ground.map_or(Point::ZERO, |it| it.position),
            ground_rotation: ground.map_or([0; 4], |it| it.rotation.0),
        };
        Self {
            shape: Shape::of(mover.size),
            position: lowest_point::<S>(mover).metres(),
            velocity: mover.in_world::<S>(mover.state.velocity).metres(),
            carried_velocity: mover.in_world::<S>(mover.state.carried).metres(),
            up: up_of(mover),
            kept: bytemuck::must_cast(kept),
        }
    }

    /// Where its ground was when it last moved, if that can move.
    pub(crate) fn ground(&self) -> Option<Transform> {
        let Kept { ground_position, ground_rotation, .. } = bytemuck::must_cast(self.kept);
        let ground = Transform { position: ground_position, rotation: UnitQuat(ground_rotation) };
        (ground.position.is_within(WORLD_LIMIT) && is_unit(ground.rotation)).then_some(ground)
    }

    /// The mover that some obstacles are for, in this state.
    pub(crate) fn applied_to(&self, obstacles: &SceneObstacles<'_, '_, S>) -> Result<Mover, Error> {
        let old = decode_body(&bytemuck::must_cast::<_, Kept>(self.kept).body);
        require(is_sound(&old), Error::Damaged)?;
        // Comparing a NaN would trap where the game has that exception on.
        for vector in [self.position, self.velocity, self.carried_velocity, self.up] {
            checked_vector(vector, 2 * WORLD_LIMIT)?;
        }
        let mut mover = Mover {
            state: old.state,
            size: old.size,
            up: old.up,
            last: old.last,
            ..*obstacles.mover
        };
        let up = if self.up == up_of(&old) { old.up } else { checked_up(self.up)? };
        let size = self.shape.size()?;
        require(size.disc_radius == 0 || up.is_y(), Error::WrongKind)?;
        let is_placed = old.size.radius() == 0 || self.position != lowest_point::<S>(&old).metres();
        if is_placed {
            (mover.size, mover.up, mover.state.velocity) = (size, up, Point::ZERO);
            mover.place(
                checked_place(self.position)? + mover.in_world::<S>(Point::upward(size.lift())),
            );
        } else {
            mover = SceneObstacles { mover: &mover, ..*obstacles }.turned_to(up).unwrap_or(mover);
            mover.resize::<S>(size)?;
        }
        // A mover that is placed anew has no velocity but what the fields say.
        let shown = |local| if is_placed { Point::ZERO } else { old.in_world::<S>(local) };
        if let Some(velocity) = changed(self.velocity, shown(old.state.velocity))? {
            mover.state.velocity = mover.in_frame::<S>(velocity).clamped(MAX_SPEED);
        }
        if let Some(carried) = changed(self.carried_velocity, shown(old.state.carried))? {
            mover.state.carried = mover.in_frame::<S>(carried).flat().clamped(MAX_SPEED);
        }
        Ok(mover)
    }
}

fn lowest_point<S: Scalar>(mover: &Mover) -> Point {
    mover.state.centre - mover.in_world::<S>(Point::upward(mover.size.lift()))
}

fn up_of<S: Scalar>(mover: &Mover) -> Vec3<S> {
    mover.in_world::<S>(Point::upward(METRE)).metres()
}

/// A velocity that the game has changed, with the exact parts for those that it has not.
fn changed<S: Scalar>(given: Vec3<S>, exact: Point) -> Result<Option<Point>, Error> {
    if given == exact.metres() {
        return Ok(None);
    }
    let is_kept = given.zip(exact, |given, exact| given == S::from_raw(exact));
    // A part that is kept may have been rounded to just over the limit.
    let changes = checked_vector(
        given.zip(is_kept, |part, is_kept| if is_kept { S::ZERO } else { part }),
        MAX_SPEED,
    )?;
    Ok(Some(changes + exact.zip(is_kept, |part, is_kept| if is_kept { part } else { 0 })))
}
