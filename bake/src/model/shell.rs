//! A model that is only ever met as its triangles, such as a door of a level. Nothing is fitted to it: its
//! one part is its box, and its spheres follow the groups of its mesh.

use glam::{DMat3, DVec3};
use jostle::internal::mesh::{Mesh, MeshTriangle};
use jostle::internal::model::{JointRecord, ModelHead, SphereRecord};
use jostle::internal::{Aabb, I32, METRE, Point, U16, U32, blob};

use super::section;
use super::stored::{stored, stored_bounds, table, vector};
use crate::Blob;
use crate::error::{Error, Result};
use crate::fit::{Ellipsoid, Fit, convex_part};
use crate::words::Words;

/// What a model may have.
const MOST_SMALL_SPHERES: usize = 255;
const SMALL_IN_A_LARGE: usize = 8;
/// The box is this much wider than the triangles each way, in metres, so that it is never flat.
const PADDING: f64 = 0.01;

/// The blob of a model with a mesh section and a section for tools.
pub(crate) fn bake_shell(triangles: Words, source: Words) -> Result<Blob> {
    let mesh = Mesh::new(triangles.as_slice()).ok_or(Error::new("it has no triangles"))?;
    let model = section::write(&boxed(mesh.bounds())?, &mesh, |head, words| {
        write_spheres(&mesh, head, words);
        Ok(())
    })?;
    Ok(Blob::assemble(&[(blob::MODEL, model), (blob::MESH, triangles), (blob::SOURCE, source)]))
}

fn boxed(bounds: Aabb) -> Result<Fit> {
    let [min, max] = [bounds.min, bounds.max].map(|corner| vector(corner) / f64::from(METRE));
    let (centre, half) = (min.midpoint(max), (max - min) / 2.0 + PADDING);
    let side = |corner: i32, bit: i32| if corner & bit == 0 { -1.0 } else { 1.0 };
    let corner = |index| centre + half * DVec3::from([1, 2, 4].map(|bit| side(index, bit)));
    let corners: Vec<[f64; 3]> = (0..8).map(|index| corner(index).into()).collect();
    let ellipsoid = |radii: DVec3| Ellipsoid {
        centre: centre.into(),
        axes: DMat3::IDENTITY.to_cols_array_2d(),
        radii: radii.into(),
    };
    let (outer, inner) = (ellipsoid(DVec3::splat(half.length())), ellipsoid(half));
    Ok(Fit { parts: vec![convex_part(&corners)?], outer, inner, ..Fit::default() })
}

/// A mesh stores neighbours together, so runs of its groups make close spheres.
fn write_spheres(mesh: &Mesh<'_>, head: &mut ModelHead, words: &mut Words) {
    let groups = mesh.chunks().flat_map(|chunk| {
        (0..chunk.group_count()).map(move |group| {
            let slots = 8 * group..8 * (group + 1);
            slots.filter_map(|slot| chunk.triangle(slot, chunk.head.frame.corner())).collect()
        })
    });
    let groups: Vec<Vec<MeshTriangle>> = groups.collect();
    let (mut ids, mut small, mut large) = (Vec::new(), Vec::new(), Vec::new());
    for run in groups.chunks(groups.len().div_ceil(MOST_SMALL_SPHERES)) {
        let first = ids.len();
        ids.extend(run.iter().flatten().map(|triangle| U32::new(triangle.id)));
        let corners = run.iter().flatten().flat_map(|triangle| triangle.corners.points());
        small.push(around(corners.map(|corner| (corner, 0)), first..ids.len()));
    }
    let ball =
        |sphere: &SphereRecord| (Point::from(sphere.centre.map(I32::get)), sphere.radius.get());
    for (index, run) in small.chunks(SMALL_IN_A_LARGE).enumerate() {
        let first = index * SMALL_IN_A_LARGE;
        large.push(around(run.iter().map(ball), first..first + run.len()));
    }
    head.sphere_bounds = stored_bounds(bounds(small.iter().map(ball)));
    head.large = table(words, &large);
    head.small = table(words, &small);
    head.triangle_ids = table(words, &ids);
}

/// A sphere that holds some balls, each a centre and a radius.
fn around(
    balls: impl Iterator<Item = (Point, i32)> + Clone,
    listed: std::ops::Range<usize>,
) -> SphereRecord {
    let Aabb { min, max } = bounds(balls.clone());
    let centre = (min + max).map(|sum| sum / 2);
    let reach = |(other, radius): (Point, i32)| vector(other - centre).length() as i32 + radius + 2;
    let radius = I32::new(balls.map(reach).max().unwrap_or(0));
    SphereRecord {
        centre: stored(centre),
        radius,
        reach: radius,
        first: U32::new(listed.start as u32),
        end: U32::new(listed.end as u32),
        bone: U16::new(JointRecord::NONE),
        padding: U16::new(0),
    }
}

fn bounds(balls: impl Iterator<Item = (Point, i32)>) -> Aabb {
    let boxes = balls.map(|(centre, radius)| Aabb::around(centre, [radius; 3].into()));
    boxes.reduce(Aabb::union).unwrap_or_default()
}
