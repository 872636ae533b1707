//! The budgets of a fit.

/// The most parts in a model, so that a set of them is one `u32`.
pub const MAX_PARTS: usize = 32;
/// The most vertices in a part.
pub const MAX_PART_VERTICES: usize = 64;
/// The most spheres of either size in a model.
pub const MAX_SPHERES: usize = 255;

/// How much a fit may spend. Each budget is a ceiling: a simple mesh uses less.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FitOptions {
    /// The most convex parts, from 1 to 32 (24). Too few fill in hollows; more cost flash and time.
    /// Objects marked convex get a part each even past this, up to 32 in all.
    pub parts: usize,
    /// The most vertices in a part, from 8 to 64 (32). Fewer make round things bulge.
    pub part_vertices: usize,
    /// How deep a hollow may be left filled, as a share of the model's diagonal (0.03). Too low and
    /// parts are spent on trim; too high and openings close.
    pub tolerance: f64,
    /// The most small spheres, from 1 to 255 (32). Fewer stand further out from the mesh.
    pub small_spheres: usize,
    /// The most large spheres, from 1 to 255 (16), and so the most bones that spheres follow.
    pub large_spheres: usize,
    /// Small spheres to use as they are, in place of fitted ones and whatever the budgets (none).
    pub spheres: Option<Vec<EditedSphere>>,
}

impl Default for FitOptions {
    fn default() -> Self {
        Self {
            parts: 24,
            part_vertices: 32,
            tolerance: 0.03,
            small_spheres: 32,
            large_spheres: 16,
            spheres: None,
        }
    }
}

/// A small sphere placed by the user.
#[derive(Clone, Debug, PartialEq)]
pub struct EditedSphere {
    /// Its centre in the rest pose, in metres.
    pub centre: [f64; 3],
    /// Its radius, in metres.
    pub radius: f64,
    /// The name of the bone that it follows, if any.
    pub bone: Option<String>,
}
