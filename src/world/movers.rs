//! Adding, steering and reading movers.

use super::log::logged;
use super::storage::World;
use crate::math::{Point, Scalar, Vec3, bits};
use crate::movement::{MAX_SPEED, MoveState};
use crate::scene::checks::checked_vector;
use crate::scene::{MoverDef, MoverState, Settings, Shape, StoredSettings};
use crate::{Error, Handle};

impl<S: Scalar> World<'_, S> {
    /// Adds a sphere, capsule or cylinder. If it is placed inside the level or inside another mover, the
    /// next steps push it out.
    pub fn add_mover(&mut self, def: &MoverDef<S>) -> Result<Handle, Error> {
        logged("add_mover", || self.edit().add_mover(def))
    }

    /// Every mover, in order of slot.
    pub fn movers(&self) -> impl Iterator<Item = Handle> + '_ {
        bits(self.scene.sets.live).map(|slot| self.scene.mover(slot).handle(slot))
    }

    /// Where a mover is, and what it met in the last step.
    pub fn mover(&self, mover: Handle) -> Result<MoverState<S>, Error> {
        Ok(self.scene.mover_state(self.scene.mover(self.scene.mover_slot(mover)?)))
    }

    /// Sets a mover's whole velocity, in m/s, which ends any [carried](MoverState::carried_velocity) one.
    pub fn set_velocity(&mut self, mover: Handle, velocity: Vec3<S>) -> Result<(), Error> {
        logged("set_velocity", || {
            let (state, velocity) = self.steer(mover, velocity)?;
            (state.velocity, state.carried) = (velocity, Point::ZERO);
            Ok(())
        })
    }

    /// Sets the horizontal part of a mover's velocity, and leaves it rising or falling as it was.
    pub fn walk(&mut self, mover: Handle, x: S, z: S) -> Result<(), Error> {
        self.walk_along(mover, Vec3::new(x, S::ZERO, z))
    }

    /// The same for a mover with any [up](Self::set_up). The part of `velocity` that is along that is left out.
    pub fn walk_along(&mut self, mover: Handle, velocity: Vec3<S>) -> Result<(), Error> {
        logged("walk_along", || {
            let (state, velocity) = self.steer(mover, velocity)?;
            state.velocity = Point { y: state.velocity.y, ..velocity };
            Ok(())
        })
    }

    /// Adds to a mover's velocity: a jump, or a knock.
    pub fn add_velocity(&mut self, mover: Handle, change: Vec3<S>) -> Result<(), Error> {
        logged("add_velocity", || {
            let (state, change) = self.steer(mover, change)?;
            state.velocity = (state.velocity + change).clamped(MAX_SPEED);
            Ok(())
        })
    }

    /// Sets a mover's [carried velocity](MoverState::carried_velocity), without the part that is along its up.
    /// Zero ends it, for a game in which a jump takes nothing from a platform.
    pub fn set_carried_velocity(&mut self, mover: Handle, velocity: Vec3<S>) -> Result<(), Error> {
        logged("set_carried_velocity", || {
            let (state, velocity) = self.steer(mover, velocity)?;
            state.carried = velocity.flat();
            Ok(())
        })
    }

    /// The state of a mover, and a velocity in the frame that that is in.
    #[inline]
    fn steer(
        &mut self,
        mover: Handle,
        velocity: Vec3<S>,
    ) -> Result<(&mut MoveState, Point), Error> {
        let mover = self.scene.named_mover(mover)?;
        let local = mover.in_frame::<S>(checked_vector(velocity, MAX_SPEED)?).clamped(MAX_SPEED);
        Ok((&mut mover.state, local))
    }

    /// Sets the way that is up for a sphere or a capsule, which its gravity, steps, slopes and snap follow. It
    /// need not have length one. On the ground its velocity turns with it, and in the air it doesn't.
    ///
    /// A capsule turns about the middle of its round foot. If there is no room for that it is
    /// [`Error::Blocked`].
    pub fn set_up(&mut self, mover: Handle, up: Vec3<S>) -> Result<(), Error> {
        logged("set_up", || {
            self.hooks.enable_any_up(&mut self.scene);
            self.scene.set_up(mover, up)
        })
    }

    /// Places a mover anew, off the ground and with the velocity that it had. It passes through
    /// whatever lies between, and a platform leaves its riders behind.
    pub fn teleport(&mut self, mover: Handle, position: Vec3<S>) -> Result<(), Error> {
        logged("teleport", || self.edit().teleport(mover, position))
    }

    /// Gives an upright mover another shape with the same lowest point: it crouches, or stands.
    ///
    /// A shape that would not be clear is refused with [`Error::Blocked`].
    pub fn resize(&mut self, mover: Handle, shape: Shape<S>) -> Result<(), Error> {
        logged("resize", || self.edit().resize(mover, shape))
    }

    /// How a mover behaves.
    pub fn settings(&self, mover: Handle) -> Result<Settings<S>, Error> {
        Ok(self.scene.mover(self.scene.mover_slot(mover)?).settings.get())
    }

    /// Changes how a mover behaves. One that is made to meet what it is inside is pushed out, as if
    /// it had been placed there.
    pub fn set_settings(&mut self, mover: Handle, settings: &Settings<S>) -> Result<(), Error> {
        logged("set_settings", || {
            let mover = self.edit().named_mover(mover)?;
            mover.settings = StoredSettings::new(settings)?;
            Ok(())
        })
    }
}
