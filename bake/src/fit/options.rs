//! The budgets of a fit.

use super::EditedSphere;
use crate::error::{Result, refuse};

/// The most parts in a model, so that a set of them is one `u32`.
pub(super) const MAX_PARTS: usize = 32;
/// The most vertices in a part.
pub(super) const MAX_PART_VERTICES: usize = 64;
/// The most spheres of either size in a model.
const MAX_SPHERES: usize = 255;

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
    /// parts are spent on trim; too high and openings close. A stout model whose dents are
    /// at most 2.5 times this deep is one part.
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

impl FitOptions {
    pub(super) fn check(&self) -> Result<()> {
        let budgets = [
            ("parts", self.parts, 1, MAX_PARTS),
            ("vertices in a part", self.part_vertices, 8, MAX_PART_VERTICES),
            ("small spheres", self.small_spheres, 1, MAX_SPHERES),
            ("large spheres", self.large_spheres, 1, MAX_SPHERES),
            ("edited spheres", self.spheres.as_ref().map_or(1, Vec::len), 1, MAX_SPHERES),
        ];
        for (what, count, least, most) in budgets {
            if !(least..=most).contains(&count) {
                refuse!("the number of {what} must be from {least} to {most}, not {count}");
            }
        }
        if !(0.0..=1.0).contains(&self.tolerance) {
            refuse!("the tolerance must be from 0 to 1, not {}", self.tolerance);
        }
        Ok(())
    }
}
