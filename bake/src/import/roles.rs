//! Decides what each object is, from patterns, properties, names and its format's own rules.

use std::collections::{HashMap, HashSet};

use super::ImportOptions;
use super::builder::{Label, Labels};
use super::marks::{self, Marks};
use super::patterns::{Lookup, Patterns, without_copy_number};
use crate::error::{Result, refuse};
use crate::project::TriggerEntry;
use crate::{Project, Role, Scene};

/// All that is said of a label, by itself and by those above it.
#[derive(Clone, Default)]
struct Verdict {
    included: bool,
    excluded: bool,
    /// A stand-in collides in its place.
    replaced: bool,
    /// The id of the project's trigger whose patterns match.
    listed_trigger: Option<u32>,
    by_name: Option<Role>,
    by_format: Option<Role>,
    marks: Marks,
}

struct Rules<'a> {
    include: Patterns,
    exclude: Patterns,
    triggers: Lookup<'a, TriggerEntry>,
    /// The names of meshes that have stand-ins.
    replaced: HashSet<&'a str>,
}

/// Sets each object's role and value, and returns its marks.
pub fn assign(
    scene: &mut Scene,
    labels: &Labels,
    options: &ImportOptions,
    project: &Project,
) -> Result<Vec<Marks>> {
    let customs = labels.all.iter().filter_map(|label| marks::custom(&label.name));
    let rules = Rules {
        include: Patterns::new(&options.include),
        exclude: Patterns::new(&options.exclude),
        triggers: Lookup::new(&project.keys.triggers, |trigger| &trigger.objects),
        replaced: customs.flat_map(|custom| custom.replaces).flatten().collect(),
    };
    let mut verdicts: Vec<Verdict> = Vec::with_capacity(labels.all.len());
    for label in &labels.all {
        let outer = label.parent.map(|parent| verdicts[parent].clone());
        verdicts.push(rules.judge(label, outer.unwrap_or_default()));
    }
    let verdicts: Vec<&Verdict> = labels.of_objects.iter().map(|&label| &verdicts[label]).collect();
    for (object, verdict) in scene.objects.iter_mut().zip(&verdicts) {
        object.role = verdict.role(options);
    }
    if scene.objects.iter().all(|object| object.role == Role::Ignored) {
        let first = &scene.objects[0].name;
        refuse!("nothing collides: patterns or marks leave out every object, such as {first:?}");
    }
    number_triggers(scene, &verdicts, &rules)?;
    warn_of_idle_patterns(scene, labels, options);
    warn_of_unmarked(scene, &verdicts, &rules);
    Ok(verdicts.iter().map(|verdict| verdict.marks.clone()).collect())
}

impl Rules<'_> {
    fn judge(&self, label: &Label, outer: Verdict) -> Verdict {
        let name = label.name.as_str();
        let named = !name.is_empty();
        let by_name = marks::custom(name).map(|custom| custom.role);
        // A collider's name speaks for its own mesh, and not for the nodes below it.
        let inherited =
            |&role: &Role| label.is_part || matches!(role, Role::Ignored | Role::Trigger);
        let listed = named.then(|| self.triggers.find(name)).flatten().map(|trigger| trigger.id);
        Verdict {
            included: outer.included || named && self.include.matches(name),
            excluded: outer.excluded || named && self.exclude.matches(name),
            replaced: outer.replaced && label.is_part
                || named && self.replaced.contains(without_copy_number(name)),
            listed_trigger: listed.or(outer.listed_trigger),
            by_name: match outer.by_name.filter(inherited) {
                Some(Role::Ignored) => Some(Role::Ignored),
                outer => by_name.or(outer),
            },
            by_format: label.role.or(outer.by_format),
            marks: label.marks.as_ref().map_or(outer.marks.clone(), |own| own.or(&outer.marks)),
        }
    }
}

impl Verdict {
    /// The role that the artist or the project asked for.
    fn marked(&self) -> Option<Role> {
        self.marks.role.or(self.listed_trigger.map(|_| Role::Trigger)).or(self.by_name)
    }

    fn role(&self, options: &ImportOptions) -> Role {
        let role = self.marked().or(self.by_format).unwrap_or(Role::Solid);
        let passed_over = !options.include.is_empty() && !self.included
            || self.marked().is_none() && (self.replaced || options.only_marked);
        if self.excluded || passed_over && role != Role::Trigger { Role::Ignored } else { role }
    }
}

/// Triggers take their ids from the project's table. Without one they count from 1, by name.
fn number_triggers(scene: &mut Scene, verdicts: &[&Verdict], rules: &Rules<'_>) -> Result<()> {
    let given = |verdict: &Verdict| verdict.marks.trigger.as_ref()?.parse::<u32>().ok();
    let taken: HashSet<u32> = verdicts.iter().filter_map(|verdict| given(verdict)).collect();
    let mut free = (1..).filter(|id| !taken.contains(id));
    let mut unlisted: HashMap<String, u32> = HashMap::new();
    let objects = scene.objects.iter_mut().zip(verdicts);
    for (object, verdict) in objects.filter(|(object, _)| object.role == Role::Trigger) {
        let wanted = verdict.marks.trigger.as_deref();
        let listed =
            wanted.map_or(verdict.listed_trigger, |name| Some(rules.triggers.find(name)?.id));
        let name = wanted.unwrap_or(&object.name);
        object.value = match given(verdict).or(listed) {
            Some(id) => id,
            None if rules.triggers.is_empty() => {
                *unlisted.entry(name.to_owned()).or_insert_with(|| free.next().unwrap_or(0))
            }
            None if wanted.is_some() => {
                refuse!("{:?}: the project file has no trigger {name:?}", object.name)
            }
            None => *unlisted.entry(name.to_owned()).or_insert_with(|| {
                scene
                    .warnings
                    .push(format!("the trigger {name:?} is not in the project file: its id is 0"));
                0
            }),
        };
    }
    Ok(())
}

/// A project's patterns serve many files, so only others are expected to match in each.
fn warn_of_idle_patterns(scene: &mut Scene, labels: &Labels, options: &ImportOptions) {
    let shared = options.project.as_ref().map(|project| project.options(&scene.sources[0]));
    let shared = shared.map(|shared| [shared.include, shared.exclude].concat()).unwrap_or_default();
    for text in options.include.iter().chain(&options.exclude).filter(|text| !shared.contains(text))
    {
        let pattern = Patterns::new([text]);
        if !labels.all.iter().any(|label| pattern.matches(&label.name)) {
            scene.warnings.push(format!("the pattern {text:?} matches no name"));
        }
    }
}

/// In Godot and Unreal an unmarked mesh does not collide, so the artist may not expect it to.
fn warn_of_unmarked(scene: &mut Scene, verdicts: &[&Verdict], rules: &Rules<'_>) {
    let mut unmarked = scene.objects.iter().zip(verdicts).filter(|(object, verdict)| {
        object.role == Role::Solid && verdict.marked().is_none() && !verdict.included
    });
    if let Some((first, _)) = unmarked.next().filter(|_| !rules.replaced.is_empty()) {
        scene.warnings.push(format!(
            "some objects are marked as colliders, but {:?} and {} others without a mark collide \
             too: --only-marked leaves them out",
            first.name,
            unmarked.count()
        ));
    }
}
