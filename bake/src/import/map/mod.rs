//! A `.map` for Quake 1, 2 or 3: each brush or patch becomes an object, named for its entity.

mod brush;
mod contents;
mod cursor;
mod external;
mod layers;
mod parse;
mod patch;
mod shaders;

use glam::{DAffine3, DVec3};

use super::builder::Builder;
use super::labels::{Kind, Label, Ruling};
use super::marks::Marks;
use super::{Up, limits, polygon};
use crate::error::{Result, refuse};
use crate::scene::bounds;
use brush::Polygons;
use contents::Class;
use external::Externals;
use parse::{Brush, Entity, Form};
use shaders::Shaders;

struct Reader<'a> {
    builder: &'a mut Builder,
    shaders: Shaders,
    externals: Externals,
    /// The faces of the brushes so far, which counts those of an external map each time that it is placed.
    size: usize,
}

/// An entity, as its brushes need it.
struct Owner {
    name: String,
    label: usize,
    class: Class,
    omitted: Option<&'static str>,
}

pub fn read(bytes: &[u8], builder: &mut Builder) -> Result<()> {
    builder.up = Up::Z;
    let (entities, path) = (parse::entities(bytes)?, builder.path().to_owned());
    let shaders = Shaders::beside(&path, &mut builder.scene.sources)?;
    let mut reader = Reader { builder, shaders, externals: Externals::default(), size: 0 };
    let mut labels = Vec::new();
    for (number, (entity, standing)) in
        entities.iter().zip(layers::standings(&entities)).enumerate()
    {
        let parent = standing.parent.map(|parent| labels[parent]);
        let added = reader.add_entity(entity, number, parent, standing.omitted);
        labels.push(added.map_err(|error| error.on_line(entity.line))?);
    }
    Ok(())
}

impl Reader<'_> {
    /// Adds an entity's brushes, and returns its label. Editors number entities from 0 in their comments.
    fn add_entity(
        &mut self,
        entity: &Entity,
        number: usize,
        parent: Option<usize>,
        omitted: Option<&'static str>,
    ) -> Result<usize> {
        let class_name = external::class_name(entity);
        let class = Class::named(class_name);
        let name = ["targetname", "_tb_name", "name"].iter().find_map(|key| entity.get(key));
        let name = name.map_or_else(|| format!("{class_name} {number}"), String::from);
        let mut marks = Marks::default();
        entity.properties.iter().try_for_each(|(key, value)| marks.set(key, value))?;

        // Patterns match an entity by its name, its class, or the layer or group that it is in.
        let parent = self.builder.label(Label::new(Kind::Tag, class_name, parent))?;
        let label = self.builder.label(Label {
            is_movable: class == Class::Movable,
            origin: origin(entity).map(|origin| self.builder.to_metres().transform_point3(origin)),
            ..Label::new(Kind::Node, &name, Some(parent)).marked(marks)
        })?;
        let owner = &Owner { name, label, class, omitted };
        self.add_brushes(&entity.brushes, DAffine3::IDENTITY, owner)?;
        if external::is_external(entity) && omitted.is_none() {
            let placed = self.externals.place(entity, self.builder)?;
            self.add_brushes(&placed.brushes, placed.transform, owner)
                .map_err(|error| error.in_file(&placed.path))?;
        }
        Ok(label)
    }

    fn add_brushes(&mut self, brushes: &[Brush], transform: DAffine3, owner: &Owner) -> Result<()> {
        self.size += brushes.iter().map(|brush| brush.size().max(1)).sum::<usize>();
        limits::check(self.size, limits::BRUSH_SIDES, "brush faces")?;
        brushes.iter().try_for_each(|brush| {
            self.add_brush(brush, transform, owner).map_err(|error| error.on_line(brush.line))
        })
    }

    fn add_brush(&mut self, brush: &Brush, transform: DAffine3, owner: &Owner) -> Result<()> {
        let (name, ruling) = (&owner.name, contents::ruling(brush, owner.class, &self.shaders));
        let Some(polygons) = polygons(brush) else {
            refuse!(
                "a brush of {name:?} is not closed: its {} planes leave it open on a side",
                brush.faces.len()
            );
        };
        if matches!(brush.form, Form::Planes(_)) && polygons.faces.len() < 4 {
            let line = brush.line;
            self.builder.warn(format!(
                "the brush of {name:?} on line {line} has no volume, and was left out"
            ));
            return Ok(());
        }
        // A project finds a hollow brush by one texture, so that is then the material of all its faces.
        let hollow =
            ruling.filter(|&(ruling, _)| ruling == Ruling::HollowTexture).map(|(_, face)| face);
        let label = self.builder.label(Label {
            ruling: owner.omitted.map(Ruling::Omitted).or(ruling.map(|(ruling, _)| ruling)),
            ..Label::new(Kind::Tag, hollow.map_or("", |face| &face.texture), Some(owner.label))
        })?;
        self.builder.object(name, label)?;
        let first = self.builder.scene.vertices.len() as u32;
        for &corner in &polygons.corners {
            self.builder.vertex(transform.transform_point3(corner))?;
        }
        let (is_mirrored, mut triangles) = (transform.matrix3.determinant() < 0.0, Vec::new());
        for (face, outline) in &polygons.faces {
            let material = self.builder.material(&hollow.unwrap_or(&brush.faces[*face]).texture)?;
            let points: Vec<_> = outline.iter().map(|&corner| polygons.corners[corner]).collect();
            polygon::triangulate(&points, &mut triangles);
            for &[a, b, c] in &triangles {
                let corners = if is_mirrored { [a, c, b] } else { [a, b, c] };
                self.builder
                    .face(corners.map(|corner| first + outline[corner] as u32), material)?;
            }
        }
        Ok(())
    }
}

/// `None` for a brush that is not closed.
fn polygons(brush: &Brush) -> Option<Polygons> {
    match &brush.form {
        Form::Planes(planes) => brush::solid(planes),
        Form::Patch(patch) => Some(patch.surface()),
    }
}

/// The point that an entity turns about: the middle of its origin brush, or else what its key says.
fn origin(entity: &Entity) -> Option<DVec3> {
    let marker = entity.brushes.iter().find(|brush| contents::is_origin(brush)).and_then(polygons);
    let middle = marker.filter(|marker| !marker.corners.is_empty()).map(|marker| {
        let [min, max] = bounds(marker.corners);
        min.midpoint(max)
    });
    middle.or_else(|| entity.point("origin").ok()?.filter(|&origin| origin != DVec3::ZERO))
}
