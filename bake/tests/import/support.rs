//! Measures of a scene, and files to read it from.

use std::path::{Path, PathBuf};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use glam::DVec3;
use jostle_bake::{Error, ImportOptions, Project, Role, Scene, Up, import};
use serde_json::{Value, json};

pub fn triangles(scene: &Scene) -> impl Iterator<Item = [DVec3; 3]> {
    scene.faces.iter().map(|face| scene.corners(face).map(DVec3::from))
}

pub fn area(scene: &Scene) -> f64 {
    triangles(scene).map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

#[track_caller]
pub fn assert_near(found: &[f64], expected: &[f64], tolerance: f64) {
    let near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance);
    assert!(near && found.len() == expected.len(), "{found:?} is not {expected:?}");
}

/// The volume that closed solids enclose, which is negative if they are inside out.
pub fn volume(scene: &Scene) -> f64 {
    triangles(scene).map(|[a, b, c]| a.dot(b.cross(c)) / 6.0).sum()
}

/// The scene with only one object's faces.
pub fn only(scene: &Scene, object: usize) -> Scene {
    let (mut part, faces) = (scene.clone(), &scene.objects[object].faces);
    part.faces = scene.faces[faces.start as usize..faces.end as usize].to_vec();
    part
}

pub fn roles(scene: &Scene) -> Vec<Role> {
    scene.objects.iter().map(|object| object.role).collect()
}

pub fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/import/data").join(name)
}

pub fn options(scale: f64, up: Up) -> ImportOptions {
    let mut options = ImportOptions::default();
    (options.scale, options.up) = (scale, up);
    options
}

/// Saves `bytes` under `name` in a new folder, and gives the file's path to `read`.
pub fn saved<T>(name: &str, bytes: impl AsRef<[u8]>, read: impl FnOnce(&Path) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    read(&path)
}

pub fn read_with(
    name: &str,
    bytes: impl AsRef<[u8]>,
    options: &ImportOptions,
) -> Result<Scene, Error> {
    saved(name, bytes, |path| import(path, options))
}

#[track_caller]
pub fn read(name: &str, bytes: impl AsRef<[u8]>) -> Scene {
    read_with(name, bytes, &ImportOptions::default()).unwrap()
}

#[track_caller]
pub fn assert_refused(name: &str, bytes: impl AsRef<[u8]>, cause: &str) {
    let result = read_with(name, bytes, &ImportOptions::default());
    let message = result.map(|scene| scene.faces.len()).unwrap_err().to_string();
    assert!(message.contains(name) && message.contains(cause), "{message}");
}

/// The outward quads of a box whose corner `i` is at the greater x, y and z for bits 0, 1 and 2.
const BOX_QUADS: [[usize; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

fn box_corner(min: [f64; 3], max: [f64; 3], index: usize) -> [f64; 3] {
    [0, 1, 2].map(|axis| if index >> axis & 1 == 0 { min[axis] } else { max[axis] })
}

pub fn box_triangles(min: [f64; 3], max: [f64; 3]) -> Vec<[[f64; 3]; 3]> {
    let halves = BOX_QUADS.iter().flat_map(|&[a, b, c, d]| [[a, b, c], [a, c, d]]);
    halves.map(|half| half.map(|corner| box_corner(min, max, corner))).collect()
}

/// An object of quads with negative indices, so that several can be joined.
pub fn obj_box(name: &str, min: [f64; 3], max: [f64; 3]) -> String {
    let vertices =
        (0..8).map(|i| box_corner(min, max, i)).map(|[x, y, z]| format!("v {x} {y} {z}\n"));
    let faces = BOX_QUADS.map(|quad| quad.map(|corner| 8 - corner));
    let faces = faces.map(|[a, b, c, d]| format!("f -{a} -{b} -{c} -{d}\n"));
    format!("o {name}\n{}{}", vertices.collect::<String>(), faces.concat())
}

pub fn text_stl(name: &str, triangles: &[[[f64; 3]; 3]]) -> String {
    let facet = |triangle: &[[f64; 3]; 3]| {
        let corners = triangle.map(|[x, y, z]| format!("   vertex {x:e} {y:e} {z:e}\n")).concat();
        format!(" facet normal 0 0 0\n  outer loop\n{corners}  endloop\n endfacet\n")
    };
    format!("solid {name}\n{}endsolid {name}\n", triangles.iter().map(facet).collect::<String>())
}

/// The planes of a cube from 0 to 64.
pub fn cube_brush(texture: &str) -> Vec<String> {
    let planes = box_triangles([0.0; 3], [64.0; 3]).into_iter().step_by(2);
    planes.map(|[a, b, c]| side([a, c, b], texture)).collect()
}

pub fn side(clockwise: [[f64; 3]; 3], texture: &str) -> String {
    let points = clockwise.map(|[x, y, z]| format!("( {x} {y} {z} ) ")).concat();
    format!("{points}{texture} 0 0 0 1 1\n")
}

pub fn entity(class: &str, properties: &str, sides: &[String]) -> String {
    format!("{{\n\"classname\" \"{class}\"\n{properties}\n{{\n{}}}\n}}\n", sides.concat())
}

/// Reads a file with a project file.
pub fn read_in_project(name: &str, text: &str, project: &str) -> Result<Scene, Error> {
    let project = saved("p.toml", project, |path| Project::load(path)).unwrap();
    read_with(name, text, &project.options(name))
}

/// A glTF in the making.
pub struct Gltf {
    pub json: Value,
    bytes: Vec<u8>,
}

impl Gltf {
    /// Mesh 0 is a cube from -0.5 to 0.5, whose positions are accessor 0.
    pub fn with_cube(nodes: Value) -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "nodes": nodes, "accessors": [], "bufferViews": [],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        });
        let mut gltf = Self { json, bytes: Vec::new() };
        gltf.floats("VEC3", box_triangles([-0.5; 3], [0.5; 3]).as_flattened());
        gltf
    }

    pub fn floats<const N: usize>(&mut self, shape: &str, elements: &[[f64; N]]) -> usize {
        let bytes = elements.as_flattened().iter().flat_map(|&x| (x as f32).to_le_bytes());
        self.accessor(shape, 5126, elements.len(), &bytes.collect::<Vec<u8>>())
    }

    /// Adds an accessor with a view of its own, and returns the index of both.
    pub fn accessor(&mut self, shape: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len()});
        self.json["bufferViews"].as_array_mut().unwrap().push(view);
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        let accessors = self.json["accessors"].as_array_mut().unwrap();
        let index = accessors.len();
        accessors.push(
            json!({"bufferView": index, "componentType": component, "count": count, "type": shape}),
        );
        index
    }

    /// With its buffer embedded.
    pub fn text(&self) -> String {
        let uri = format!("data:application/octet-stream;base64,{}", STANDARD.encode(&self.bytes));
        serde_json::to_string_pretty(&self.with_buffer(Some(&uri))).unwrap() + "\n"
    }

    pub fn with_buffer(&self, uri: Option<&str>) -> Value {
        let mut json = self.json.clone();
        json["buffers"] = json!([{"byteLength": self.bytes.len(), "uri": uri}]);
        json
    }

    pub fn buffer(&self) -> &[u8] {
        &self.bytes
    }

    pub fn binary(&self) -> Vec<u8> {
        let mut json = self.with_buffer(None).to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let header = [
            *b"glTF",
            word(2),
            word(28 + json.len() + self.bytes.len()),
            word(json.len()),
            *b"JSON",
        ];
        [header.as_flattened(), &json, &word(self.bytes.len()), b"BIN\0", &self.bytes].concat()
    }
}
