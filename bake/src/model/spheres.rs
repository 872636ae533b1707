//! Storing the sphere tree, and the triangles that it lists.

use std::collections::BTreeMap;

use jostle::internal::mesh::{Mesh, SLOTS};
use jostle::internal::model::{JointRecord, ModelHead, SphereRecord};
use jostle::internal::{Aabb, I32, Point, U16, U32};

use super::skin::SkinWriter;
use super::stored::{point, stored, stored_bounds, table, units, vector};
use crate::Scene;
use crate::error::Result;
use crate::fit::{LargeSphere, Sphere};
use crate::words::Words;

/// How far storing moves a triangle's corner, in units: 0.22 mm and a little more.
const CORNER_ROUNDING: i32 = 16;

/// Small spheres that `are_edited` keep their radii exactly, so that they can be saved and baked again.
pub(super) fn write(
    scene: &Scene,
    tree: &[LargeSphere],
    are_edited: bool,
    mesh: &Mesh<'_>,
    head: &mut ModelHead,
    words: &mut Words,
) -> Result<()> {
    let facets = facets_by_source(mesh);
    let mut skin = scene.skin.as_ref().map(|skin| SkinWriter::new(scene, skin)).transpose()?;
    let (mut large, mut small, mut ids) = (Vec::new(), Vec::new(), Vec::new());
    let (mut listed, mut bounds) = (0, None::<Aabb>);
    for listing in tree {
        let first_small = small.len();
        for member in &listing.small {
            let first = listed;
            // A face with no facet is degenerate, and is left out of a skinned model too.
            for (&face, made) in
                member.triangles.iter().filter_map(|face| facets.get_key_value(face))
            {
                match &mut skin {
                    Some(skin) => listed = skin.add_triangle(face)?,
                    None => {
                        ids.extend(made);
                        listed = ids.len();
                    }
                }
            }
            let mut record = record(&member.sphere, skin.as_ref(), 1, first..listed);
            if are_edited {
                record.radius = I32::new(units(member.sphere.radius));
            }
            let around = Aabb::around(point(member.sphere.centre), [record.radius.get(); 3].into());
            bounds = Some(bounds.map_or(around, |all| all.union(around)));
            small.push(record);
        }
        large.push(record(&listing.sphere, skin.as_ref(), 3, first_small..small.len()));
    }
    head.sphere_bounds = stored_bounds(bounds.unwrap_or_default());
    head.large = table(words, &large);
    head.small = table(words, &small);
    head.triangle_ids = table::<U32>(words, &ids);
    if let Some(skin) = skin {
        skin.write(head, words);
    }
    Ok(())
}

/// The sphere grows by `errors` times the most that rounding can move it. A large one needs three:
/// for itself, and for a small one's move and growth.
fn record(
    sphere: &Sphere,
    skin: Option<&SkinWriter<'_>>,
    errors: i32,
    listed: std::ops::Range<usize>,
) -> SphereRecord {
    let (centre, error): (Point, i32) = match skin {
        Some(skin) => {
            let centre =
                sphere.bone.map_or(sphere.centre, |bone| skin.at_rest(bone, sphere.centre));
            (point(centre), skin.error)
        }
        None => (point(sphere.centre), 2),
    };
    let growth = errors
        * (error
            + ((vector(point(sphere.centre)).length() + f64::from(units(sphere.radius))) * 3e-6)
                as i32);
    SphereRecord {
        centre: stored(centre),
        radius: I32::new(units(sphere.radius).saturating_add(growth)),
        reach: I32::new(units(sphere.reach).saturating_add(growth + error + CORNER_ROUNDING)),
        first: U32::new(listed.start as u32),
        end: U32::new(listed.end as u32),
        bone: U16::new(sphere.bone.unwrap_or(JointRecord::NONE)),
        padding: U16::new(0),
    }
}

/// The ids of the facets that each source triangle became.
fn facets_by_source(mesh: &Mesh<'_>) -> BTreeMap<u32, Vec<U32>> {
    let mut facets = BTreeMap::<u32, Vec<U32>>::new();
    for chunk in mesh.chunks() {
        for facet in (0..SLOTS).filter_map(|slot| chunk.triangle(slot, [0; 3].into())) {
            facets.entry(mesh.source(facet.id)).or_default().push(U32::new(facet.id));
        }
    }
    facets
}
