//! How a mover behaves, as the game says it.

use crate::math::{METRE, Scalar, millimetres};
use crate::movement::Motion;

bitflags::bitflags! {
    /// Who meets whom. Two movers interact when both have `COLLIDE_ACTORS`, each one's mask has the
    /// other's layer, and neither ignores the other. If each also blocks the other's kind they bump;
    /// otherwise they pass through each other, and touch.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Flags: u32 {
        /// Levels, solid instances and platforms stop it.
        const COLLIDE_WORLD = 1;
        /// It meets other movers and triggers.
        const COLLIDE_ACTORS = 1 << 1;
        /// It blocks movers that are not players.
        const BLOCK_ACTORS = 1 << 2;
        /// It blocks players.
        const BLOCK_PLAYERS = 1 << 3;
        /// It is a player.
        const IS_PLAYER = 1 << 4;
        /// It is not snapped to the ground.
        const NO_SNAP = 1 << 5;
        /// As a walker, it leaves a ramp with the speed that it had along it. It is never snapped.
        const LAUNCH = 1 << 6;
        /// A bump changes its velocity, by mass and with its `bounce`, whatever its motion.
        const BUMP_VELOCITY = 1 << 7;
        /// If it stops or bounces, it meets the hit models of other movers in place of their shapes.
        const MEET_HIT_MODELS = 1 << 8;
    }
}

/// How a mover behaves. All of it may be changed between steps.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(C)]
pub struct Settings<S> {
    /// What it does when it meets the level (`Walk`).
    pub motion: Motion,
    /// Who it meets (everything, blocking).
    pub flags: Flags,
    /// The layers that it is on (1).
    pub layer: u16,
    /// The layers of the movers, instances and surfaces that it meets (all).
    pub mask: u16,
    /// The movers that it passes by, as their [`mover_bit`](crate::Handle::mover_bit)s (none).
    pub ignore: u32,
    /// The game's own value, which comes back in hits and events (0).
    pub user: u32,
    /// Its downward acceleration in m/s², within ±2,000 (10).
    pub gravity: S,
    /// Its weight in a bump, from 0.001 to 10,000 (1). Only the ratio of two masses matters.
    pub mass: S,
    /// The gap that it keeps from the level, from 0.002 to 0.25 m (0.01). Too low and rounding
    /// catches it on seams; too high and it visibly floats.
    pub skin: S,
    /// The tallest ledge that it walks onto, up to 15 m (0.35). Too low and stairs block it; too
    /// high and it climbs furniture.
    pub step_height: S,
    /// The steepest ground that it stands on, up to 85 degrees (45). Too low and it slides off
    /// ramps; too high and it walks up cliffs.
    pub slope_limit: S,
    /// The farthest that it is pulled down to stay on the ground, up to 15 m (0.35). Too low and it
    /// skips down stairs; too high and it sticks to the far side of a jump.
    pub snap: S,
    /// The share of its speed into a surface that a bounce gives back, from 0 to 1 (0.5).
    pub bounce: S,
    /// On the ground it slows by this many times its gravity, up to 15 (0). A mover that slides or bounces
    /// comes to rest on any slope whose tangent is less.
    pub friction: S,
}

impl Settings<i32> {
    /// The defaults, in stored units.
    pub(crate) const DEFAULT: Self = Self {
        motion: Motion::Walk,
        flags: Flags::COLLIDE_WORLD
            .union(Flags::COLLIDE_ACTORS)
            .union(Flags::BLOCK_ACTORS)
            .union(Flags::BLOCK_PLAYERS),
        layer: 1,
        mask: u16::MAX,
        ignore: 0,
        user: 0,
        gravity: 10 * METRE,
        mass: METRE,
        skin: millimetres(10),
        step_height: millimetres(350),
        slope_limit: 45 * METRE,
        snap: millimetres(350),
        bounce: METRE / 2,
        friction: 0,
    };

    pub(super) fn metres<S: Scalar>(&self) -> Settings<S> {
        let Self { motion, flags, layer, mask, ignore, user, .. } = *self;
        let [gravity, mass, skin, step_height, slope_limit, snap, bounce, friction] =
            self.numbers().map(S::from_raw);
        Settings {
            motion,
            flags,
            layer,
            mask,
            ignore,
            user,
            gravity,
            mass,
            skin,
            step_height,
            slope_limit,
            snap,
            bounce,
            friction,
        }
    }
}

impl<S: Copy> Settings<S> {
    pub(super) fn numbers(&self) -> [S; 8] {
        [
            self.gravity,
            self.mass,
            self.skin,
            self.step_height,
            self.slope_limit,
            self.snap,
            self.bounce,
            self.friction,
        ]
    }
}

impl<S: Scalar> Default for Settings<S> {
    fn default() -> Self {
        Settings::DEFAULT.metres()
    }
}
