//! Decides what each object is, from patterns, properties, names and its format's own rules.

use super::labels::{Label, Labels, Ruling};
use super::marks::Marks;
use super::names::Reach;
use super::numbering::{self, Request};
use super::patterns::Patterns;
use super::stand_ins::{self, StandIn};
use super::verdicts::{Rules, Verdict};
use super::{ImportOptions, movables, repeats};
use crate::error::{Result, refuse};
use crate::{Object, Project, Role, Scene};

/// All that is said of an object.
struct Case<'a> {
    label: &'a Label,
    verdict: &'a Verdict,
    /// The label of the thing that it moves with.
    moves_with: Option<usize>,
}

/// Sets each object's role and value and the scene's movable objects, and returns each object's marks.
pub fn assign(
    scene: &mut Scene,
    labels: &Labels,
    options: &ImportOptions,
    project: &Project,
) -> Result<Vec<Marks>> {
    let (rules, things) = (Rules::new(options, &project.keys), labels.things());
    let verdicts = rules.judge_all(labels, &things);
    let case = |&label: &usize| Case {
        label: &labels.all[label],
        verdict: &verdicts[label],
        moves_with: verdicts[label].moves_with,
    };
    let mut cases: Vec<Case<'_>> = labels.of_objects.iter().map(case).collect();
    for (object, case) in scene.objects.iter_mut().zip(&cases) {
        match case.role(labels, options, &rules) {
            Ok(role) => object.role = role,
            Err(why) => leave_out(object, why),
        }
    }
    let stand_ins = stand_ins::find(scene, labels, &things);
    apply_stand_ins(scene, stand_ins, &mut cases);
    let cases = without_repeats(scene, cases);
    if scene.objects.iter().all(|object| object.role == Role::Ignored) {
        let Object { name, why_left_out, .. } = &scene.objects[0];
        let why = why_left_out.as_deref().unwrap_or_default();
        refuse!("nothing collides: every object is left out, such as {name:?}, because {why}");
    }
    number_triggers(scene, &cases, &rules)?;
    let members: Vec<_> = cases.iter().map(|case| (case.moves_with, case.verdict)).collect();
    movables::gather(scene, &members, labels, &verdicts, &rules)?;
    warn_of_idle_patterns(scene, labels, options);
    warn_of_unmarked(scene, &cases);
    Ok(cases.iter().map(|case| case.verdict.marks.clone()).collect())
}

impl Case<'_> {
    /// The role that the artist or the project asked for.
    fn marked(&self) -> Option<Role> {
        let Verdict { marks, listed_trigger, by_name, .. } = self.verdict;
        let by_name = by_name.map(|(custom, _)| custom.role);
        marks.role.or(listed_trigger.map(|_| Role::Trigger)).or(by_name).or(self.shape())
    }

    /// Its role as a physics shape, if it is one.
    fn shape(&self) -> Option<Role> {
        let Some(Ruling::Shape(role)) = self.label.ruling else { return None };
        Some(role)
    }

    /// Its role, or why it is left out.
    fn role(
        &self,
        labels: &Labels,
        options: &ImportOptions,
        rules: &Rules<'_>,
    ) -> Result<Role, String> {
        let (verdict, texture) = (self.verdict, &self.label.name);
        let role = match (self.label.ruling, self.marked(), verdict.by_name) {
            (Some(Ruling::Omitted(why)), ..) => return Err(why.into()),
            _ if verdict.excluded => return Err("it matches an exclude pattern".into()),
            (_, Some(Role::Ignored), Some((_, named))) if verdict.marks.role.is_none() => {
                return Err(format!(
                    "the name {:?} marks it as no collider",
                    labels.all[named].name
                ));
            }
            (_, Some(Role::Ignored), _) => return Err("its jostle_collide is none".into()),
            (_, Some(role), _) => role,
            (Some(Ruling::HollowClass), ..) => return Err("its class stops no player".into()),
            (Some(Ruling::HollowTexture), ..) if !rules.surfaces.singles_out(texture) => {
                return Err(format!("its contents, textured {texture:?}, stop no player"));
            }
            (Some(Ruling::Trigger), ..) => Role::Trigger,
            _ if options.only_marked => {
                return Err("it has no mark, and only marked objects collide".into());
            }
            _ => Role::Solid,
        };
        if role != Role::Trigger && !options.include.is_empty() && !verdict.included {
            return Err("it matches no include pattern".into());
        }
        Ok(role)
    }
}

/// A stand-in also moves with what it replaces.
fn apply_stand_ins(scene: &mut Scene, stand_ins: Vec<StandIn<'_>>, cases: &mut [Case<'_>]) {
    for StandIn { name, objects, replaced } in stand_ins {
        if let Some(thing) = cases[replaced[0]].moves_with {
            objects.into_iter().for_each(|object| cases[object].moves_with = Some(thing));
        }
        for object in replaced {
            if cases[object].marked().is_none() && scene.objects[object].collides() {
                leave_out(&mut scene.objects[object], format!("{name:?} stands in for it"));
            }
        }
    }
}

fn without_repeats<'a>(scene: &mut Scene, cases: Vec<Case<'a>>) -> Vec<Case<'a>> {
    let shapes: Vec<usize> =
        (0..cases.len()).filter(|&object| cases[object].shape().is_some()).collect();
    let said_of = |object: usize| (&cases[object].verdict.marks, cases[object].moves_with);
    let repeats = repeats::find(scene, &shapes, |shape, mesh| said_of(shape) == said_of(mesh));
    repeats::remove(scene, &repeats);
    let kept =
        cases.into_iter().enumerate().filter(|(object, _)| repeats.binary_search(object).is_err());
    kept.map(|(_, case)| case).collect()
}

fn leave_out(object: &mut Object, why: String) {
    (object.role, object.why_left_out) = (Role::Ignored, Some(why));
}

fn number_triggers(scene: &mut Scene, cases: &[Case<'_>], rules: &Rules<'_>) -> Result<()> {
    let triggers =
        scene.objects.iter_mut().zip(cases).filter(|(object, _)| object.role == Role::Trigger);
    let requests = triggers.map(|(object, Case { verdict, .. })| Request {
        name: &object.name,
        wanted: verdict.marks.trigger.as_deref(),
        listed: verdict.listed_trigger,
        id: &mut object.value,
    });
    numbering::number("trigger", requests.collect(), &rules.triggers, &mut scene.warnings)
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
fn warn_of_unmarked(scene: &mut Scene, cases: &[Case<'_>]) {
    let is_only_a_collider = |case: &Case<'_>| {
        case.shape().is_some()
            || case.verdict.by_name.is_some_and(|(custom, _)| custom.reach == Reach::StandsIn)
    };
    let mut unmarked = scene.objects.iter().zip(cases).filter(|(object, case)| {
        object.role == Role::Solid && case.marked().is_none() && !case.verdict.included
    });
    if let Some((first, _)) = unmarked.next().filter(|_| cases.iter().any(is_only_a_collider)) {
        let others = match unmarked.count() {
            0 => String::new(),
            1 => " and 1 other".into(),
            count => format!(" and {count} others"),
        };
        scene.warnings.push(format!(
            "some objects are marked as colliders, but what has no mark collides too ({:?}{others}): \
             --only-marked leaves that out",
            first.name
        ));
    }
}
