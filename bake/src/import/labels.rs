//! The names in a file's hierarchy, and what the artist and the format say of each.

use std::collections::HashMap;

use glam::DVec3;

use super::marks::Marks;
use crate::Role;

/// A name in the file's hierarchy. Objects inherit from their labels' parents.
pub struct Label {
    pub name: String,
    /// An earlier label.
    pub parent: Option<usize>,
    pub kind: Kind,
    pub marks: Option<Box<Marks>>,
    /// What the format's own rules make of the objects that carry this label itself.
    pub ruling: Option<Ruling>,
    /// Whether the format says that it moves, with all below it.
    pub is_movable: bool,
    /// The point that it turns about, in the scene's metres, if the file gives one.
    pub origin: Option<DVec3>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A thing of its own: a glTF node, an OBJ object or a map entity.
    Node,
    /// Some of a node's geometry. Groups of one node that share a name are one thing.
    Group,
    /// A node's mesh, which other nodes may share.
    Mesh,
    /// A map's class or texture, which is there only for patterns to match.
    Tag,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ruling {
    /// The format's own tools drop it, for this reason.
    Omitted(&'static str),
    /// Its class stops no player.
    HollowClass,
    /// Its texture or contents stop no player. The label has that texture's name.
    HollowTexture,
    Trigger,
    /// The artist made it a physics shape, which counts as a mark.
    Shape(Role),
}

impl Label {
    pub fn new(kind: Kind, name: &str, parent: Option<usize>) -> Self {
        let name = name.to_owned();
        Self { name, parent, kind, marks: None, ruling: None, is_movable: false, origin: None }
    }

    /// Whether the artist gave its name to this thing alone.
    pub fn has_own_name(&self) -> bool {
        matches!(self.kind, Kind::Node | Kind::Group)
    }

    pub fn marked(self, marks: Marks) -> Self {
        Self { marks: (marks != Marks::default()).then(|| Box::new(marks)), ..self }
    }
}

/// The labels of a file, and the one that each object of its scene carries.
#[derive(Default)]
pub struct Labels {
    pub all: Vec<Label>,
    pub of_objects: Vec<usize>,
}

impl Labels {
    /// A label and those above it, as far as its node.
    pub fn up_to_node(&self, label: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(label), |&label| {
            self.all[label].parent.filter(|_| self.all[label].kind != Kind::Node)
        })
    }

    /// For each label, the first that names the same thing.
    pub fn things(&self) -> Vec<usize> {
        let mut groups = HashMap::new();
        let thing = |(index, label): (usize, &'_ Label)| match label.kind {
            Kind::Node | Kind::Tag => index,
            Kind::Mesh => label.parent.unwrap_or(index),
            Kind::Group => *groups
                .entry((self.up_to_node(index).last(), &self.all[index].name))
                .or_insert(index),
        };
        self.all.iter().enumerate().map(thing).collect()
    }
}
