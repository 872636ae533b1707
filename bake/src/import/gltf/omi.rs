//! The JSON of `OMI_physics_body` and `OMI_physics_shape`, and of `OMI_collider`, which they replaced.

use serde::Deserialize;

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Body {
    pub motion: Option<Motion>,
    pub collider: Option<Use>,
    pub trigger: Option<Use>,
    /// In older files, its type of motion or `trigger`.
    #[serde(rename = "type")]
    pub kind: String,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Motion {
    #[serde(rename = "type")]
    pub kind: String,
}

/// A node's use of a shape.
#[derive(Deserialize)]
pub struct Use {
    /// A node that only gathers others has none, or -1.
    #[serde(alias = "collider")]
    shape: Option<i64>,
}

#[derive(Deserialize, Default)]
pub struct Shapes {
    #[serde(alias = "colliders", default)]
    pub shapes: Vec<Shape>,
}

#[derive(Deserialize)]
pub struct Shape {
    #[serde(rename = "type")]
    pub kind: String,
    #[serde(
        rename = "box",
        alias = "sphere",
        alias = "capsule",
        alias = "cylinder",
        alias = "convex",
        alias = "trimesh"
    )]
    inner: Option<Measures>,
    /// Older files have them beside the type.
    #[serde(flatten)]
    outer: Measures,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Measures {
    pub size: Option<[f64; 3]>,
    pub radius: Option<f64>,
    pub radius_bottom: Option<f64>,
    pub radius_top: Option<f64>,
    pub height: Option<f64>,
    pub mesh: Option<usize>,
    #[serde(default)]
    pub is_trigger: bool,
}

impl Body {
    /// Whether the game moves it, and not the physics.
    pub fn is_kinematic(&self) -> bool {
        self.motion.as_ref().map_or(&self.kind, |motion| &motion.kind) == "kinematic"
    }
}

impl Use {
    pub fn shape(&self) -> Option<usize> {
        self.shape?.try_into().ok()
    }
}

impl Shape {
    pub fn measures(&self) -> &Measures {
        self.inner.as_ref().unwrap_or(&self.outer)
    }
}
