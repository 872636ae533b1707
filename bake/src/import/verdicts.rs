//! Gathers all that is said of each label: by patterns, properties and names, its own and those above it.

use super::ImportOptions;
use super::labels::{Kind, Label, Labels};
use super::marks::Marks;
use super::names::{self, Custom, Reach};
use super::patterns::{Lookup, Patterns};
use crate::Role;
use crate::project::{IdEntry, Keys, SurfaceEntry};

#[derive(Clone, Default)]
pub struct Verdict {
    pub included: bool,
    pub excluded: bool,
    /// The ids of the project's trigger and movable object whose patterns match.
    pub listed_trigger: Option<u32>,
    pub listed_movable: Option<u32>,
    /// What a name says, and the label that has that name.
    pub by_name: Option<(Custom, usize)>,
    /// The label of the thing that it moves with.
    pub moves_with: Option<usize>,
    pub marks: Marks,
}

/// The patterns of the options and the project.
pub struct Rules<'a> {
    include: Patterns,
    exclude: Patterns,
    pub triggers: Lookup<'a, IdEntry>,
    pub movables: Lookup<'a, IdEntry>,
    pub surfaces: Lookup<'a, SurfaceEntry>,
}

impl<'a> Rules<'a> {
    pub fn new(options: &ImportOptions, keys: &'a Keys) -> Self {
        Self {
            include: Patterns::new(&options.include),
            exclude: Patterns::new(&options.exclude),
            triggers: Lookup::new(&keys.triggers, |trigger| &trigger.objects),
            movables: Lookup::new(&keys.movables, |movable| &movable.objects),
            surfaces: Lookup::new(&keys.surfaces, |surface| &surface.materials),
        }
    }

    /// The verdict on each label. `things` are those of [`Labels::things`].
    pub fn judge_all(&self, labels: &Labels, things: &[usize]) -> Vec<Verdict> {
        let mut verdicts: Vec<Verdict> = Vec::with_capacity(labels.all.len());
        for (label, &thing) in labels.all.iter().zip(things) {
            let outer = label.parent.map(|parent| verdicts[parent].clone());
            verdicts.push(self.judge(label, thing, outer.unwrap_or_default()));
        }
        verdicts
    }

    fn judge(&self, label: &Label, thing: usize, outer: Verdict) -> Verdict {
        let name = Some(label.name.as_str()).filter(|name| !name.is_empty());
        let listed = |table: &Lookup<'_, IdEntry>| {
            let name = name?;
            Some(table.find(name).or_else(|| table.find(&names::without_movable(name)))?.id)
        };
        let listed_movable = listed(&self.movables);
        let marks = label.marks.as_ref().map_or(outer.marks.clone(), |own| own.or(&outer.marks));
        let moves = label.is_movable
            || listed_movable.is_some()
            || label.marks.as_ref().is_some_and(|own| own.is_movable == Some(true))
            || label.has_own_name() && names::is_movable(&label.name);
        Verdict {
            included: outer.included || name.is_some_and(|name| self.include.matches(name)),
            excluded: outer.excluded || name.is_some_and(|name| self.exclude.matches(name)),
            listed_trigger: listed(&self.triggers).or(outer.listed_trigger),
            listed_movable: listed_movable.or(outer.listed_movable),
            by_name: by_name(label, thing, outer.by_name),
            moves_with: moves
                .then_some(thing)
                .or(outer.moves_with)
                .filter(|_| marks.is_movable != Some(false)),
            marks,
        }
    }
}

fn by_name(label: &Label, thing: usize, outer: Option<(Custom, usize)>) -> Option<(Custom, usize)> {
    let outer =
        outer.filter(|(custom, _)| label.kind != Kind::Node || custom.reach == Reach::AllBelow);
    let own = || names::custom(&label.name).map(|custom| (custom, thing));
    match label.kind {
        _ if outer.is_some_and(|(custom, _)| custom.role == Role::Ignored) => outer,
        Kind::Node | Kind::Group => own().or(outer),
        // A mesh keeps its name when its object is copied and renamed, so that name takes nothing away.
        Kind::Mesh => outer.or_else(|| own().filter(|(custom, _)| custom.role.collides())),
        Kind::Tag => outer,
    }
}
