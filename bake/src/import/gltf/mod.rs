//! glTF 2.0, as `.gltf` or `.glb`: the triangles and physics shapes of the default scene, and any skin.

mod accessor;
mod animation;
mod buffers;
mod container;
mod document;
mod extras;
mod mesh;
mod meshopt;
mod nodes;
mod omi;
mod physics;
mod rigging;

use glam::{DAffine3, DVec3};

use super::builder::{Builder, Material};
use super::labels::{Kind, Label, Ruling};
use super::limits;
use super::marks::Marks;
use super::skin::unit_rotation;
use crate::error::{Error, Result, refuse};
use buffers::Buffers;
use document::{Document, Node};
use mesh::Piece;
use nodes::Tree;
use rigging::Rigging;

/// Required extensions with these in their names change only how a file looks or sounds.
const COSMETIC: [&str; 12] = [
    "material",
    "texture",
    "light",
    "technique",
    "image",
    "audio",
    "xmp",
    "animation_pointer",
    "webgl",
    "visibility",
    "selectability",
    "hoverability",
];
const SUPPORTED: [&str; 7] = [
    "OMI_physics_body",
    "OMI_physics_shape",
    "OMI_collider",
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
];

/// What adding nodes to the scene needs.
struct Reader<'a, 'file> {
    buffers: &'a Buffers<'file>,
    tree: &'a Tree,
    materials: Vec<Material>,
    /// Those of each mesh that a node has used.
    mesh_marks: Vec<Option<Marks>>,
    rigging: Option<Rigging>,
    builder: &'a mut Builder,
}

pub fn read(bytes: &[u8], builder: &mut Builder) -> Result<()> {
    let (document, binary) = container::parse(bytes)?;
    check_extensions(&document, builder)?;
    let (tree, path) = (&Tree::new(&document)?, builder.path().to_owned());
    let triangles = count_triangles(&document, tree)?;
    let buffers = &Buffers::new(&document, binary, &path);
    let rigging = Rigging::new(buffers, tree, builder)?;
    builder.scene.model_warnings = animation::unfollowed(&document, tree, rigging.as_ref());

    let (materials, labels) = (materials(&document)?, label_nodes(&document, tree, builder)?);
    let mesh_marks = vec![None; document.meshes.len()];
    let mut reader = Reader { buffers, tree, materials, mesh_marks, rigging, builder };
    let within =
        |node: usize, error: Error| error.within(format_args!("{:?}", document.node_name(node)));
    for &node in tree.shown.iter().filter(|&&node| triangles[node] > 0) {
        reader.add_mesh(node, labels[node]).map_err(|error| within(node, error))?;
    }
    // Last, so that they change no index of a mesh's triangle.
    for &node in &tree.shown {
        reader.add_shapes(node, labels[node]).map_err(|error| within(node, error))?;
    }
    if let Some(Rigging { mut skin, .. }) = reader.rigging {
        skin.animations = animation::read_all(buffers, tree)?;
        builder.scene.skin = Some(skin);
    }
    builder.scene.sources.extend(buffers.files_read());
    Ok(())
}

fn check_extensions(document: &Document, builder: &mut Builder) -> Result<()> {
    limits::check(document.extensions_required.len(), limits::EXTENSIONS, "required extensions")?;
    for name in &document.extensions_required {
        let lower = name.to_ascii_lowercase();
        if name == "KHR_draco_mesh_compression" {
            refuse!("{}", mesh::DRACO);
        } else if SUPPORTED.contains(&name.as_str()) || COSMETIC.iter().any(|w| lower.contains(w)) {
            continue;
        } else if ["mesh", "compress", "accessor", "primitive"].iter().any(|w| lower.contains(w)) {
            refuse!("its geometry needs the extension {name:?}: export it again without that");
        }
        builder.warn(format!("the required extension {name:?} is unknown, and was ignored"));
    }
    Ok(())
}

/// Each shown node's triangles. They are counted before any is made, as a few lines of JSON can
/// ask for billions.
fn count_triangles(document: &Document, tree: &Tree) -> Result<Vec<usize>> {
    let of_meshes = document.meshes.iter().map(|mesh| mesh::count_triangles(document, mesh));
    let of_meshes = of_meshes.collect::<Result<Vec<_>>>()?;
    let mut of_nodes = vec![0; document.nodes.len()];
    let (mut triangles, mut objects, mut primitives) = (0_usize, 0_usize, 0_usize);
    for &index in &tree.shown {
        let node = &document.nodes[index];
        let Some(mesh) = node.mesh else { continue };
        let instances = count_instances(document, node)?;
        of_nodes[index] = document::item(&of_meshes, mesh, "mesh")?.saturating_mul(instances);
        triangles = triangles.saturating_add(of_nodes[index]);
        objects = objects.saturating_add(instances);
        primitives += document.meshes[mesh].primitives.len();
        limits::check(triangles, limits::TRIANGLES, "triangles, counting every instance")?;
        limits::check(objects, limits::OBJECTS, "objects, counting every instance")?;
        limits::check(primitives, limits::TRIANGLES, "primitives, counting every node")?;
    }
    Ok(of_nodes)
}

fn count_instances(document: &Document, node: &Node) -> Result<usize> {
    let first = node.instancing().and_then(|attributes| attributes.values().next());
    first.map_or(Ok(1), |&accessor| Ok(document.accessor(accessor)?.count))
}

fn materials(document: &Document) -> Result<Vec<Material>> {
    let material = |(index, json): (usize, &document::Material)| {
        let name = document::name_or_number(&json.name, "material", index);
        Ok(Material { marks: extras::marks(&json.extras, &name)?, name })
    };
    document.materials.iter().enumerate().map(material).collect()
}

/// Labels each shown node, and returns the labels by node.
fn label_nodes(document: &Document, tree: &Tree, builder: &mut Builder) -> Result<Vec<usize>> {
    let mut labels = vec![None; document.nodes.len()];
    for &index in &tree.shown {
        let (node, name) = (&document.nodes[index], document.node_name(index));
        let parent = tree.parents[index].and_then(|parent| labels[parent]);
        labels[index] = Some(builder.label(Label {
            is_movable: node.extensions.body.as_ref().is_some_and(|body| body.is_kinematic()),
            origin: Some(builder.to_metres().transform_point3(tree.worlds[index].translation)),
            ..Label::new(Kind::Node, &name, parent).marked(extras::marks(&node.extras, &name)?)
        })?);
    }
    Ok(labels.into_iter().map(Option::unwrap_or_default).collect())
}

impl Reader<'_, '_> {
    /// Adds an object for each instance of a node's mesh.
    fn add_mesh(&mut self, index: usize, label: usize) -> Result<()> {
        let document = self.buffers.document;
        let (node, name) = (&document.nodes[index], document.node_name(index));
        let Some(mesh) = node.mesh else { return Ok(()) };
        let (known, mesh) = (&mut self.mesh_marks[mesh], &document.meshes[mesh]);
        let of_mesh = match known {
            Some(marks) => marks,
            None => known.insert(extras::marks(&mesh.extras, &mesh.name)?),
        };
        // Many nodes may share a mesh, so each node's own marks come first.
        let marks = extras::marks(&node.extras, &name)?.or(of_mesh);
        let label =
            self.builder.label(Label::new(Kind::Mesh, &mesh.name, Some(label)).marked(marks))?;
        let pieces = mesh::read(self.buffers, node, mesh, &self.materials, self.builder)?;
        for instance in instances(self.buffers, node)? {
            self.builder.object(&name, label)?;
            self.add_pieces(&pieces, index, self.tree.worlds[index] * instance)?;
        }
        Ok(())
    }

    /// Adds an object for each physics shape on a node.
    fn add_shapes(&mut self, index: usize, label: usize) -> Result<()> {
        let (document, tree) = (self.buffers.document, self.tree);
        for (shape, role) in physics::shapes_on(document, tree, index)? {
            let pieces = physics::pieces(self.buffers, shape, &self.materials, self.builder)?;
            let label = Label {
                ruling: Some(Ruling::Shape(role)),
                ..Label::new(Kind::Mesh, "", Some(label))
            };
            let label = self.builder.label(label)?;
            self.builder.object(&physics::name(document, tree, index), label)?;
            self.add_pieces(&pieces, index, tree.worlds[index])?;
        }
        Ok(())
    }

    fn add_pieces(&mut self, pieces: &[Piece], node: usize, world: DAffine3) -> Result<()> {
        let skin = self.buffers.document.nodes[node].skin;
        pieces.iter().try_for_each(|piece| match &mut self.rigging {
            Some(rigging) => add_piece(piece, self.builder, |vertex| {
                rigging.bind(node, skin, world, piece, vertex)
            }),
            None => add_piece(piece, self.builder, |_| Ok(world)),
        })
    }
}

fn add_piece(
    piece: &Piece,
    builder: &mut Builder,
    mut transform_of: impl FnMut(usize) -> Result<DAffine3>,
) -> Result<()> {
    let first = builder.scene.vertices.len() as u32;
    let mut mirrored = Vec::with_capacity(piece.positions.len());
    for (vertex, &position) in piece.positions.iter().enumerate() {
        let transform = transform_of(vertex)?;
        builder.vertex(transform.transform_point3(position))?;
        mirrored.push(transform.matrix3.determinant() < 0.0);
    }
    piece.triangles.iter().try_for_each(|&[a, b, c]| {
        let corners = if mirrored[a as usize] { [a, c, b] } else { [a, b, c] };
        builder.face(corners.map(|corner| first + corner), piece.material)
    })
}

/// The transforms of `EXT_mesh_gpu_instancing`, which apply before the node's own.
fn instances(buffers: &Buffers<'_>, node: &Node) -> Result<Vec<DAffine3>> {
    let attribute = |name: &str| node.instancing()?.get(name).copied();
    let translations = attribute("TRANSLATION").map(|i| buffers.accessor::<3>(i)).transpose()?;
    let rotations = attribute("ROTATION").map(|i| buffers.accessor::<4>(i)).transpose()?;
    let scales = attribute("SCALE").map(|i| buffers.accessor::<3>(i)).transpose()?;
    let instance = |i: usize| {
        let translation = translations.as_ref().map_or(Ok([0.0; 3]), |all| all.get(i))?;
        let rotation = rotations.as_ref().map_or(Ok([0.0, 0.0, 0.0, 1.0]), |all| all.get(i))?;
        let scale = scales.as_ref().map_or(Ok([1.0; 3]), |all| all.get(i))?;
        let rotation = unit_rotation(rotation.into());
        Ok(DAffine3::from_scale_rotation_translation(
            scale.into(),
            rotation,
            DVec3::from(translation),
        ))
    };
    (0..count_instances(buffers.document, node)?).map(instance).collect()
}
