//! The sphere tree: small spheres are placed, given their share of the surface, sized over every
//! frame of animation, and gathered into large ones.

mod edited;
mod gather;
mod motion;
mod patches;
mod place;

use std::collections::BTreeSet;

use super::field::Field;
use super::{FitOptions, LargeSphere, SmallSphere, Sphere};
use crate::Scene;
use crate::error::Result;
pub use edited::{EditedSphere, bone_labels, read_spheres, review_spheres};
use motion::{Bone, Frame, Motion};
use patches::Patches;
use place::Anchor;

/// The longest edge of a patch, as a share of the model's diagonal.
const PATCH_SIZE: f64 = 1.0 / 64.0;
/// How many points of the surface guide the placing.
const GUIDING_SITES: usize = 3000;

/// The tree over some faces of a scene whose diagonal is `size`.
pub(super) fn fit(
    scene: &Scene,
    faces: &[u32],
    field: &Field,
    options: &FitOptions,
    size: f64,
) -> Result<Vec<LargeSphere>> {
    let motion = Motion::new(scene);
    let anchors = match &options.spheres {
        Some(edited) => edited::anchors(edited, &motion)?,
        None => fitted(&motion, faces, field, options, size),
    };
    let small = list_triangles(&anchors, &motion, faces);
    Ok(gather::gather(small, &motion, options.large_spheres))
}

/// Spheres that cover the faces, each with its radius as its allowance.
fn fitted(
    motion: &Motion,
    faces: &[u32],
    field: &Field,
    options: &FitOptions,
    size: f64,
) -> Vec<Anchor> {
    let patches = Patches::whole(motion.scene, faces).refined(motion.scene, PATCH_SIZE * size);
    let sites = patches.thinned(motion.scene, PATCH_SIZE * size / 2.0, GUIDING_SITES);
    let anchors = place::place(&sites, motion, field, options, options.tolerance * size);
    let owners = share_out(&patches, &anchors, motion);
    let radii = radii(&patches, &owners, &anchors, motion);
    // One that was given nothing is dropped.
    let sized = anchors.into_iter().zip(radii).filter(|&(_, radius)| radius > 0.0);
    sized.map(|(anchor, allowance)| Anchor { allowance, ..anchor }).collect()
}

/// Lists each face under the sphere that it leaves least, and has that sphere reach all of it.
fn list_triangles(anchors: &[Anchor], motion: &Motion, faces: &[u32]) -> Vec<SmallSphere> {
    let whole = Patches::whole(motion.scene, faces);
    let owners = share_out(&whole, anchors, motion);
    let sized = anchors.iter().zip(radii(&whole, &owners, anchors, motion));
    let mut small: Vec<SmallSphere> = sized
        .map(|(&Anchor { centre, bone, allowance: radius }, reach)| SmallSphere {
            sphere: Sphere { centre: centre.into(), radius, reach: reach.max(radius), bone },
            triangles: Vec::new(),
        })
        .collect();
    faces.iter().zip(owners).for_each(|(&face, owner)| small[owner].triangles.push(face));
    small
}

/// For each patch, the sphere that it takes least past its allowance.
fn share_out(patches: &Patches, anchors: &[Anchor], motion: &Motion) -> Vec<usize> {
    let mut best = vec![(f64::INFINITY, 0); patches.corners.len()];
    for bone in anchors.iter().map(|anchor| anchor.bone).collect::<BTreeSet<Bone>>() {
        let sites = motion.wander(&patches.sites, bone);
        for (index, anchor) in anchors.iter().enumerate().filter(|(_, anchor)| anchor.bone == bone)
        {
            let past: Vec<f64> = sites
                .iter()
                .map(|site| site.reach_from(anchor.centre) - anchor.allowance)
                .collect();
            for (best, &[a, b, c]) in best.iter_mut().zip(&patches.corners) {
                let past = past[a].max(past[b]).max(past[c]);
                if past < best.0 {
                    *best = (past, index);
                }
            }
        }
    }
    best.into_iter().map(|(_, owner)| owner).collect()
}

/// The radius at which each sphere holds its patches in every frame.
fn radii(patches: &Patches, owners: &[usize], anchors: &[Anchor], motion: &Motion) -> Vec<f64> {
    let mut held = vec![Vec::new(); anchors.len()];
    patches.corners.iter().zip(owners).for_each(|(corners, &owner)| held[owner].extend(corners));
    for sites in &mut held {
        sites.sort_unstable();
        sites.dedup();
    }
    greatest_over(motion, anchors.len(), |frame, index| {
        let centre = frame.of(anchors[index].bone).transform_point3(anchors[index].centre);
        let squared =
            |&site: &usize| patches.sites[site].at(&frame.vertices).distance_squared(centre);
        held[index].iter().map(squared).fold(0.0, f64::max).sqrt()
    })
}

/// The most that each of `count` lengths reaches in any animation. A peak may fall between two
/// frames, so half of the length's greatest change from one frame to the next is added.
fn greatest_over(motion: &Motion, count: usize, length: impl Fn(&Frame, usize) -> f64) -> Vec<f64> {
    let mut records = vec![[0.0_f64; 3]; count];
    for frame in motion.frames() {
        for (index, [last, most, fastest]) in records.iter_mut().enumerate() {
            let now = length(&frame, index);
            if frame.continues {
                *fastest = fastest.max((now - *last).abs());
            }
            (*last, *most) = (now, most.max(now));
        }
    }
    records.into_iter().map(|[_, most, fastest]| most + fastest / 2.0).collect()
}
