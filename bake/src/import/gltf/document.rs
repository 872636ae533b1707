//! The parts of glTF's JSON that geometry depends on. All else is skipped unread, so a fault in a
//! material or a camera refuses nothing.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::extras::Extras;
use super::omi;
use crate::error::{Error, Result};

/// Accessors by the name of what they hold.
pub type Attributes = BTreeMap<String, usize>;

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub extensions_required: Vec<String>,
    pub scene: Option<usize>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub materials: Vec<Material>,
    pub skins: Vec<Skin>,
    pub animations: Vec<Animation>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<View>,
    pub buffers: Vec<Buffer>,
    pub asset: Asset,
    pub extensions: DocumentExtensions,
}

#[derive(Deserialize, Default)]
pub struct DocumentExtensions {
    #[serde(rename = "OMI_physics_shape", alias = "OMI_collider", default)]
    pub physics: omi::Shapes,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Asset {
    pub version: String,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Scene {
    pub nodes: Vec<usize>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Node {
    pub name: String,
    pub children: Vec<usize>,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    pub matrix: Option<Box<[f64; 16]>>,
    pub translation: Option<Box<[f64; 3]>>,
    pub rotation: Option<Box<[f64; 4]>>,
    pub scale: Option<Box<[f64; 3]>>,
    pub weights: Option<Vec<f64>>,
    pub extras: Extras,
    pub extensions: NodeExtensions,
}

#[derive(Deserialize, Default)]
pub struct NodeExtensions {
    #[serde(rename = "OMI_physics_body")]
    pub body: Option<Box<omi::Body>>,
    /// Where Godot wrote a node's shape before version 4.3.
    #[serde(rename = "OMI_collider", alias = "OMI_physics_shape")]
    pub collider: Option<omi::Use>,
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    instancing: Option<Instancing>,
}

#[derive(Deserialize)]
struct Instancing {
    attributes: Attributes,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Mesh {
    pub name: String,
    pub primitives: Vec<Primitive>,
    pub weights: Vec<f64>,
    pub extras: Extras,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<usize>,
    pub material: Option<usize>,
    pub mode: Option<u32>,
    pub targets: Vec<Target>,
    pub extensions: PrimitiveExtensions,
}

#[derive(Deserialize)]
pub struct Target {
    #[serde(rename = "POSITION")]
    pub position: Option<usize>,
}

#[derive(Deserialize, Default)]
pub struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    pub draco: Option<IgnoredAny>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Material {
    pub name: String,
    pub extras: Extras,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Skin {
    pub joints: Vec<usize>,
    pub inverse_bind_matrices: Option<usize>,
}

#[derive(Deserialize, Default)]
#[serde(default)]
pub struct Animation {
    pub name: String,
    pub channels: Vec<Channel>,
    pub samplers: Vec<Sampler>,
}

#[derive(Deserialize)]
pub struct Channel {
    pub sampler: usize,
    pub target: ChannelTarget,
}

#[derive(Deserialize)]
pub struct ChannelTarget {
    pub node: Option<usize>,
    pub path: String,
    #[serde(default)]
    pub extensions: TargetExtensions,
}

#[derive(Deserialize, Default)]
pub struct TargetExtensions {
    #[serde(rename = "KHR_animation_pointer")]
    pub pointer: Option<Pointer>,
}

#[derive(Deserialize)]
pub struct Pointer {
    pub pointer: String,
}

#[derive(Deserialize)]
pub struct Sampler {
    pub input: usize,
    pub output: usize,
    pub interpolation: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Accessor {
    pub buffer_view: Option<usize>,
    #[serde(default)]
    pub byte_offset: usize,
    pub component_type: u32,
    #[serde(default)]
    pub normalized: bool,
    pub count: usize,
    #[serde(rename = "type")]
    pub shape: String,
    pub sparse: Option<Box<Sparse>>,
}

#[derive(Deserialize)]
pub struct Sparse {
    pub count: usize,
    pub indices: SparsePart,
    pub values: SparsePart,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparsePart {
    pub buffer_view: usize,
    #[serde(default)]
    pub byte_offset: usize,
    #[serde(default)]
    pub component_type: u32,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct View {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    pub byte_stride: Option<usize>,
    #[serde(default)]
    pub extensions: ViewExtensions,
}

#[derive(Deserialize, Default)]
pub struct ViewExtensions {
    #[serde(rename = "EXT_meshopt_compression", alias = "KHR_meshopt_compression")]
    pub meshopt: Option<Box<Compressed>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Compressed {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    pub byte_stride: usize,
    pub count: usize,
    pub mode: String,
    pub filter: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Buffer {
    pub uri: Option<String>,
    pub byte_length: usize,
}

impl Document {
    pub fn accessor(&self, index: usize) -> Result<&Accessor> {
        item(&self.accessors, index, "accessor")
    }

    /// A node's name, or its mesh's, or its number.
    pub fn node_name(&self, index: usize) -> String {
        let node = &self.nodes[index];
        let mesh = node.mesh.and_then(|mesh| self.meshes.get(mesh));
        let name =
            if node.name.is_empty() { mesh.map_or("", |mesh| &mesh.name) } else { &node.name };
        name_or_number(name, "node", index)
    }
}

impl Node {
    pub fn instancing(&self) -> Option<&Attributes> {
        self.extensions.instancing.as_ref().map(|instancing| &instancing.attributes)
    }
}

impl ChannelTarget {
    /// The node that it animates, and which property of that.
    pub fn node_and_property(&self) -> Option<(usize, &str)> {
        let Some(Pointer { pointer }) = &self.extensions.pointer else {
            return Some((self.node?, &self.path));
        };
        let mut parts = pointer.strip_prefix("/nodes/")?.split('/');
        Some((parts.next()?.parse().ok()?, parts.next()?))
    }
}

pub fn name_or_number(name: &str, what: &str, index: usize) -> String {
    if name.is_empty() { format!("{what} {index}") } else { name.to_owned() }
}

/// Follows an index that the file gave.
pub fn item<'a, T>(list: &'a [T], index: usize, what: &str) -> Result<&'a T> {
    let missing = || format!("{what} {index} is used, but the file has only {}", list.len());
    list.get(index).ok_or_else(|| Error::new(missing()))
}
