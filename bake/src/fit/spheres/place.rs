//! Chooses where the small spheres go, and which bones they follow.
//!
//! A sphere stands out of the mesh by at most its radius less the depth of its centre. A greedy
//! cover finds the least such excess at which the budget covers the surface, and the centres then
//! settle among the sites that fall to them.

use glam::DVec3;

use super::motion::{Bone, Motion, Site};
use crate::fit::FitOptions;
use crate::fit::field::Field;
use crate::fit::geometry::{Ball, directions, greatest, least};

/// How many centres are tried in the solid, and how many on the surface.
const CANDIDATES: [usize; 2] = [1500, 1000];
const BISECTIONS: usize = 8;
const SETTLING_ROUNDS: usize = 12;

/// A sphere that has no radius yet.
#[derive(Clone, Copy)]
pub(super) struct Anchor {
    pub centre: DVec3,
    pub bone: Bone,
    /// The radius at which it starts to count as too large. A site goes to the sphere that it
    /// takes least past this.
    pub allowance: f64,
}

/// Where every site wanders as seen from one bone.
struct View {
    bone: Bone,
    sites: Vec<Ball>,
}

/// A centre, and the view of the bone that it follows.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    centre: DVec3,
    depth: f64,
    view: &'a View,
}

impl Candidate<'_> {
    fn excess(&self, site: usize) -> f64 {
        self.view.sites[site].reach_from(self.centre) - self.depth
    }
}

/// Centres for spheres that cover the sites; fewer than the budget if they are within `tolerance`.
pub(super) fn place(
    sites: &[Site],
    motion: &Motion,
    field: &Field,
    options: &FitOptions,
    tolerance: f64,
) -> Vec<Anchor> {
    let views = choose_bones(sites, motion, options.large_spheres);
    let candidates = candidates(sites, motion, &views, field);
    let mut chosen = tightest_cover(&candidates, sites.len(), options.small_spheres, tolerance);
    for _ in 0..SETTLING_ROUNDS {
        let mut shares = vec![Vec::new(); chosen.len()];
        for site in 0..sites.len() {
            let best = greatest(0..chosen.len(), |&i| -chosen[i].excess(site));
            shares[best].push(chosen[best].view.sites[site]);
        }
        chosen
            .iter_mut()
            .zip(&shares)
            .for_each(|(candidate, share)| settle(candidate, share, field));
    }
    chosen
        .iter()
        .map(|c| Anchor { centre: c.centre, bone: c.view.bone, allowance: c.depth })
        .collect()
}

/// The bones about which the surface wanders least, added one at a time while that helps.
fn choose_bones(sites: &[Site], motion: &Motion, budget: usize) -> Vec<View> {
    let view = |bone| View { bone, sites: motion.wander(sites, bone) };
    let mut left: Vec<View> = bones_in_use(sites, motion).into_iter().map(view).collect();
    let (mut chosen, mut wander) = (Vec::new(), vec![f64::INFINITY; sites.len()]);
    let mut cost = f64::INFINITY;
    while chosen.len() < budget && !left.is_empty() {
        let cost_with = |view: &View| -> f64 {
            view.sites
                .iter()
                .zip(&wander)
                .map(|(ball, &now)| ball.radius.min(now))
                .map(|w| w * w)
                .sum()
        };
        let best = left.remove(greatest(0..left.len(), |&i| -cost_with(&left[i])));
        // With no animation to judge by, every bone that moves some vertex is as likely to help.
        if !chosen.is_empty() && motion.is_animated() && cost_with(&best) >= cost {
            break;
        }
        cost = cost_with(&best);
        wander.iter_mut().zip(&best.sites).for_each(|(now, ball)| *now = ball.radius.min(*now));
        chosen.push(best);
    }
    chosen
}

/// The bones that move some site most. The model itself is one only where no joint does.
fn bones_in_use(sites: &[Site], motion: &Motion) -> Vec<Bone> {
    let mut bones = motion.bones();
    let heaviest: Vec<Bone> = sites.iter().map(|site| motion.heaviest(site)).collect();
    bones.retain(|bone| heaviest.contains(bone));
    if bones.is_empty() { vec![None] } else { bones }
}

/// Points in the solid and on the surface, each following the bone that suits the nearest site.
fn candidates<'a>(
    sites: &[Site],
    motion: &Motion,
    views: &'a [View],
    field: &Field,
) -> Vec<Candidate<'a>> {
    let surface: Vec<DVec3> = sites.iter().map(|site| site.at(&motion.scene.vertices)).collect();
    let interior: Vec<DVec3> = field.interior().collect();
    let deepest = least(&interior, |&&point| field.signed_distance(point));
    let centres = scatter(&interior, CANDIDATES[0]).chain(scatter(&surface, CANDIDATES[1]));
    let candidate = |centre: DVec3| {
        let site = greatest(0..sites.len(), |&i| -surface[i].distance_squared(centre));
        // The weights decide where no animation tells two bones apart, as in a file that has none.
        let heaviest = motion.heaviest(&sites[site]);
        let favour = |view: &View| if view.bone == heaviest { 1e-9 } else { 0.0 };
        let view = greatest(views, |view| favour(view) - view.sites[site].radius);
        Candidate { centre, depth: -field.signed_distance(centre), view }
    };
    deepest.copied().into_iter().chain(centres).map(candidate).collect()
}

/// At most `count` of the points, picked by the golden ratio so as not to fall in rows.
fn scatter(points: &[DVec3], count: usize) -> impl Iterator<Item = DVec3> {
    let pick =
        move |i: usize| ((i as f64 * 0.618_033_988_75).fract() * points.len() as f64) as usize;
    (0..count.min(points.len()))
        .map(move |i| points[if points.len() > count { pick(i) } else { i }])
}

fn tightest_cover<'a>(
    candidates: &[Candidate<'a>],
    sites: usize,
    budget: usize,
    tolerance: f64,
) -> Vec<Candidate<'a>> {
    let row =
        |candidate: &Candidate| (0..sites).map(|site| candidate.excess(site) as f32).collect();
    let table: Vec<Vec<f32>> = candidates.iter().map(row).collect();
    let worst = |i: usize| table[i].iter().copied().fold(0.0, f32::max);
    let mut best = vec![greatest(0..table.len(), |&i| -f64::from(worst(i)))];
    let (mut low, mut high) = (tolerance as f32, worst(best[0]));
    if let Some(enough) = cover(&table, low, budget) {
        best = enough;
    } else {
        for _ in 0..BISECTIONS {
            let middle = low.midpoint(high);
            match cover(&table, middle, budget) {
                Some(found) => (best, high) = (found, middle),
                None => low = middle,
            }
        }
    }
    best.into_iter().map(|i| candidates[i]).collect()
}

/// Rows that between them have every column within `excess`, if `budget` of them are enough.
fn cover(table: &[Vec<f32>], excess: f32, budget: usize) -> Option<Vec<usize>> {
    let pack = |row: &[f32], limit: f32| -> Vec<u64> {
        let word = |run: &[f32]| run.iter().fold(0, |word, &e| word << 1 | u64::from(e <= limit));
        row.chunks(64).map(word).collect()
    };
    let sets: Vec<Vec<u64>> = table.iter().map(|row| pack(row, excess)).collect();
    let mut bare = pack(&table[0], f32::INFINITY);
    let mut chosen = Vec::new();
    while chosen.len() < budget {
        let gain =
            |&i: &usize| sets[i].iter().zip(&bare).map(|(a, b)| (a & b).count_ones()).sum::<u32>();
        let best = greatest(0..sets.len(), |i| gain(i).into());
        bare.iter_mut().zip(&sets[best]).for_each(|(bare, covered)| *bare &= !covered);
        chosen.push(best);
        if bare.iter().all(|&word| word == 0) {
            return Some(chosen);
        }
    }
    None
}

/// Moves a centre, in ever smaller steps, to where a sphere around its share stands out least.
fn settle(candidate: &mut Candidate, share: &[Ball], field: &Field) {
    if share.is_empty() {
        return;
    }
    let excess = |centre: &DVec3| {
        share.iter().map(|ball| ball.reach_from(*centre)).fold(0.0, f64::max)
            + field.signed_distance(*centre)
    };
    for step in [2.0, 2.0, 1.0, 1.0, 0.5, 0.25] {
        let moves =
            directions(20).map(|direction| candidate.centre + direction * step * field.voxel);
        candidate.centre =
            greatest([candidate.centre].into_iter().chain(moves), |centre| -excess(centre));
    }
    candidate.depth = -field.signed_distance(candidate.centre);
}
