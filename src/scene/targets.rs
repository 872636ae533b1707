//! The kinds of thing in a scene.

bitflags::bitflags! {
    /// The kinds of thing that a query looks at.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Targets: u32 {
        /// Levels.
        const LEVELS = 1;
        /// Solid instances.
        const INSTANCES = 1 << 1;
        /// Movers that are not platforms.
        const MOVERS = 1 << 2;
        /// Platforms.
        const PLATFORMS = 1 << 3;
        /// Triggers.
        const TRIGGERS = 1 << 4;
    }
}

impl Targets {
    /// All that a mover is never to be inside.
    pub(crate) const SOLID: Self = Self::LEVELS.union(Self::INSTANCES).union(Self::PLATFORMS);
}
