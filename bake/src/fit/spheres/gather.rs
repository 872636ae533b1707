//! Gathers small spheres into large ones. Those of one large sphere share a bone, so it holds them
//! however that bone is turned or moved.

use super::greatest_over;
use super::motion::Motion;
use crate::fit::geometry::{Ball, least};
use crate::fit::{LargeSphere, SmallSphere, Sphere};

/// Joins neighbours until there are about as many groups as spheres in a group, which makes the
/// fewest tests, or until each bone has one.
pub(super) fn gather(small: Vec<SmallSphere>, motion: &Motion, budget: usize) -> Vec<LargeSphere> {
    let wanted = budget.min((2 * small.len()).isqrt()).min(small.len().div_ceil(3));
    let alone = |small: SmallSphere| LargeSphere { sphere: small.sphere, small: vec![small] };
    let mut groups: Vec<LargeSphere> = small.into_iter().map(alone).collect();
    while groups.len() > wanted
        && let Some((first, second)) = closest_pair(&groups)
    {
        let joining = groups.remove(second).small;
        let group = &mut groups[first];
        group.small.extend(joining);
        let around = Ball::around(&group.small.iter().map(|s| s.sphere.body()).collect::<Vec<_>>());
        (group.sphere.centre, group.sphere.radius) = (around.centre.into(), around.radius);
    }
    size(&mut groups, motion);
    groups
}

/// The two groups on one bone that fit in the least sphere.
fn closest_pair(groups: &[LargeSphere]) -> Option<(usize, usize)> {
    let pairs = (0..groups.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    least(pairs.filter(|&(a, b)| groups[a].sphere.bone == groups[b].sphere.bone), |&(a, b)| {
        let [a, b] = [a, b].map(|index| groups[index].sphere.body());
        a.reach_from(b.centre) + b.radius
    })
}

/// Sets both radii. They are measured in every frame because a bone that swells spreads the centres.
fn size(groups: &mut [LargeSphere], motion: &Motion) {
    let lengths = greatest_over(motion, 2 * groups.len(), |frame, index| {
        let LargeSphere { sphere: large, small } = &groups[index / 2];
        let needed = |sphere: &Sphere| {
            let offset =
                frame.of(large.bone).transform_vector3(sphere.body().centre - large.body().centre);
            offset.length() + [sphere.radius, sphere.reach][index % 2]
        };
        small.iter().map(|small| needed(&small.sphere)).fold(0.0, f64::max)
    });
    for (group, lengths) in groups.iter_mut().zip(lengths.chunks(2)) {
        (group.sphere.radius, group.sphere.reach) = (lengths[0], lengths[1].max(lengths[0]));
    }
}
