//! What a model's blob holds, for tools to show.

use jostle::internal::model::Shapes;
use jostle::internal::{I32, METRE, blob};

use crate::fit::Excess;

/// A model's shapes, counted, and how closely they fit its mesh.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ModelSummary {
    /// Its convex parts.
    pub parts: usize,
    /// The corners of all of them.
    pub corners: usize,
    /// The faces of all of them.
    pub faces: usize,
    /// The planes of the tree over them.
    pub tree_nodes: usize,
    /// Its large spheres.
    pub large_spheres: usize,
    /// Its small spheres.
    pub small_spheres: usize,
    /// The name of each bone, in the order of a pose.
    pub bones: Vec<String>,
    /// How far the small spheres stand out from the mesh.
    pub sphere_excess: Excess,
    /// How far the parts stand out from the mesh.
    pub part_excess: Excess,
}

impl ModelSummary {
    /// What an aligned blob holds, if it is a model's.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        let model = jostle::Model::load_trusted(bytes).ok()?;
        let shapes = Shapes::new(blob::Blob::open(bytes).ok()?.section(blob::MODEL)?)?;
        let excess = |stored: [I32; 2]| {
            let [mean, max] = stored.map(|units| f64::from(units.get()) / f64::from(METRE));
            Excess { mean, max }
        };
        let name = |bone| String::from_utf8_lossy(model.bone_name(bone).unwrap_or_default()).into();
        Some(Self {
            parts: shapes.parts().len(),
            corners: shapes.parts().iter().map(|part| part.corner_count.get() as usize).sum(),
            faces: shapes.parts().iter().map(|part| part.face_count.get() as usize).sum(),
            tree_nodes: shapes.cuts().len() / 2,
            large_spheres: shapes.large().len(),
            small_spheres: shapes.small().len(),
            bones: (0..model.bone_count()).map(name).collect(),
            sphere_excess: excess(shapes.head.sphere_excess),
            part_excess: excess(shapes.head.part_excess),
        })
    }
}
