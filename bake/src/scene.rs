//! The scene: what every importer produces and every baker reads.

use std::ops::Range;
use std::path::PathBuf;

use glam::DVec3;

use crate::Skin;

/// Source geometry in metres, Y up, with every transform applied.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Scene {
    /// Corner positions. They need not be welded.
    pub vertices: Vec<[f64; 3]>,
    /// Every source triangle, degenerate ones too. A hit names a triangle by its index here.
    pub faces: Vec<Face>,
    /// Named runs of `faces`, in order, that together cover them all.
    pub objects: Vec<Object>,
    /// What the faces are made of.
    pub surfaces: Vec<Surface>,
    /// The doors, lifts and other things that a level's baker keeps apart from the still geometry.
    pub movables: Vec<Movable>,
    /// What moves the vertices, if the source is skinned.
    pub skin: Option<Skin>,
    /// What the artist should hear of, one line each.
    pub warnings: Vec<String>,
    /// What the artist should also hear of if it is baked as a model.
    pub model_warnings: Vec<String>,
    /// The files it was read from: the source, any that it refers to, and any project file.
    pub sources: Vec<PathBuf>,
}

/// One source triangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Face {
    /// Indices into [`Scene::vertices`], anticlockwise seen from the front.
    pub corners: [u32; 3],
    /// An index into [`Scene::surfaces`].
    pub surface: u32,
}

/// A named run of faces: an OBJ object or group, a glTF node, a brush.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// Its name in the source file.
    pub name: String,
    /// Its run of [`Scene::faces`].
    pub faces: Range<u32>,
    /// What the baker makes of it.
    pub role: Role,
    /// For a trigger, the id that its events carry; otherwise 0.
    pub value: u32,
    /// The index in [`Scene::movables`] of what it is a part of, if it collides and is not still.
    pub movable: Option<u32>,
    /// Why the importer left it out, if it did.
    pub why_left_out: Option<String>,
}

impl Object {
    /// A still, solid object.
    pub(crate) fn new(name: String, faces: Range<u32>) -> Self {
        Self { name, faces, role: Role::Solid, value: 0, movable: None, why_left_out: None }
    }

    pub(crate) fn collides(&self) -> bool {
        self.role.collides()
    }
}

/// One or more objects that move together.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Movable {
    /// Its name in the source file.
    pub name: String,
    /// What the game finds it by.
    pub id: u32,
    /// The point that the game places it by, and turns it about.
    pub origin: [f64; 3],
}

impl Movable {
    /// The farthest that one reaches from its origin along an axis, in metres. The box around it has to lie
    /// within the limit of a model.
    pub(crate) const REACH: f64 = 255.0;

    /// One with that name, id and origin. Objects join it by [`Object::movable`].
    pub fn new(name: impl Into<String>, id: u32, origin: [f64; 3]) -> Self {
        Self { name: name.into(), id, origin }
    }
}

/// What the baker makes of an object.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Its triangles collide.
    #[default]
    Solid,
    /// Its convex hull collides. In a model that is one part.
    Convex,
    /// It stops nothing; movers that enter its convex hull are reported.
    Trigger,
    /// It is counted, and left out of the blob.
    Ignored,
}

impl Role {
    pub(crate) fn collides(self) -> bool {
        matches!(self, Self::Solid | Self::Convex)
    }
}

/// What a face is made of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Surface {
    /// The material's name in the source file, or empty.
    pub name: String,
    /// The id that hits report.
    pub material: u16,
    /// A mover or query meets the surface when its mask shares a bit with these (1).
    pub layers: u16,
    /// Whether only the front stops anything.
    pub one_way: bool,
}

impl Surface {
    /// A two-sided surface on layer 1.
    pub fn new(name: impl Into<String>, material: u16) -> Self {
        Self { name: name.into(), material, layers: 1, one_way: false }
    }
}

impl Scene {
    /// Adds a solid object made of `triangles`, all on the surface with that index.
    ///
    /// Surfaces up to that index are made, unnamed, if the scene lacks them.
    pub fn add(&mut self, name: &str, surface: u16, triangles: &[[[f64; 3]; 3]]) -> &mut Object {
        for material in self.surfaces.len()..=usize::from(surface) {
            self.surfaces.push(Surface::new("", material as u16));
        }
        let first = self.faces.len() as u32;
        for triangle in triangles {
            let a = self.vertices.len() as u32;
            self.vertices.extend(triangle);
            self.faces.push(Face { corners: [a, a + 1, a + 2], surface: surface.into() });
        }
        let faces = first..self.faces.len() as u32;
        self.objects.push_mut(Object::new(name.into(), faces))
    }

    /// The corners of a face.
    pub fn corners(&self, face: &Face) -> [[f64; 3]; 3] {
        face.corners.map(|corner| self.vertices[corner as usize])
    }

    /// The corners of each face of an object.
    pub(crate) fn triangles(&self, object: &Object) -> impl Iterator<Item = [DVec3; 3]> + Clone {
        let faces = &self.faces[object.faces.start as usize..object.faces.end as usize];
        faces.iter().map(|face| self.corners(face).map(DVec3::from))
    }

    /// The least and greatest corner of the box around the objects with some indices.
    pub(crate) fn bounds_of(&self, objects: &[usize]) -> [DVec3; 2] {
        bounds(objects.iter().flat_map(|&index| self.triangles(&self.objects[index])).flatten())
    }

    /// The least and greatest corner of the box around all faces, if there are any.
    pub fn bounds(&self) -> Option<[[f64; 3]; 2]> {
        let mut corners = self.faces.iter().flat_map(|face| self.corners(face));
        let first = corners.next()?;
        Some(corners.fold([first; 2], |[min, max], p| {
            [[0, 1, 2].map(|i| min[i].min(p[i])), [0, 1, 2].map(|i| max[i].max(p[i]))]
        }))
    }
}

/// The least and greatest corner of the box around some points.
pub(crate) fn bounds(points: impl IntoIterator<Item = DVec3>) -> [DVec3; 2] {
    let empty = [DVec3::INFINITY, DVec3::NEG_INFINITY];
    points.into_iter().fold(empty, |[min, max], p| [min.min(p), max.max(p)])
}
