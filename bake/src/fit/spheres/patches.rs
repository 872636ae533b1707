//! The surface as small triangles, so that several spheres can share a large face between them.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;

use super::motion::Site;
use crate::Scene;
use crate::fit::geometry::longest_edge_first;

/// How many patches halving may add before it starts again with larger ones.
const MOST_ADDED: usize = 40_000;

/// Triangles on the surface, with their shared corners stored once.
#[derive(Clone, Default)]
pub(super) struct Patches {
    pub sites: Vec<Site>,
    pub corners: Vec<[usize; 3]>,
}

impl Patches {
    /// One patch for each of the faces.
    pub fn whole(scene: &Scene, faces: &[u32]) -> Self {
        let (mut sites, mut site_of) = (Vec::new(), vec![None; scene.vertices.len()]);
        let mut site = |vertex: u32| {
            *site_of[vertex as usize].get_or_insert_with(|| {
                sites.push(Site { vertices: [vertex; 3], shares: DVec3::X });
                sites.len() - 1
            })
        };
        let corners =
            faces.iter().map(|&face| scene.faces[face as usize].corners.map(&mut site)).collect();
        Self { sites, corners }
    }

    /// These whole faces, halved until no edge is over `longest`, or as near that as is affordable.
    pub fn refined(&self, scene: &Scene, mut longest: f64) -> Self {
        loop {
            if let Some(patches) = self.halved(scene, longest) {
                return patches;
            }
            longest *= 1.3;
        }
    }

    fn halved(&self, scene: &Scene, longest: f64) -> Option<Self> {
        let mut out = Self { sites: self.sites.clone(), corners: Vec::new() };
        let mut middles = BTreeMap::new();
        let mut added = 0;
        for &face in &self.corners {
            let vertices = face.map(|corner| self.sites[corner].vertices[0]);
            let mut waiting = vec![(face, DVec3::AXES)];
            while let Some((corners, shares)) = waiting.pop() {
                let points = corners.map(|corner| out.sites[corner].at(&scene.vertices));
                let [a, b, c] = longest_edge_first(points);
                if points[a].distance(points[b]) <= longest {
                    out.corners.push(corners);
                    continue;
                }
                added += 1;
                if added > MOST_ADDED {
                    return None;
                }
                let between = shares[a].midpoint(shares[b]);
                let edge = (corners[a].min(corners[b]), corners[a].max(corners[b]));
                let middle = *middles.entry(edge).or_insert_with(|| {
                    out.sites.push(Site { vertices, shares: between });
                    out.sites.len() - 1
                });
                waiting.extend([a, b].map(|end| {
                    ([corners[end], middle, corners[c]], [shares[end], between, shares[c]])
                }));
            }
        }
        Some(out)
    }

    /// At most `most` of the sites, spread evenly: one in each cell of a grid no finer than `cell`.
    pub fn thinned(&self, scene: &Scene, mut cell: f64, most: usize) -> Vec<Site> {
        let mut sites = self.sites.clone();
        while sites.len() > most {
            let mut taken = BTreeSet::new();
            let key =
                |site: &Site| (site.at(&scene.vertices) / cell).floor().as_i64vec3().to_array();
            sites.retain(|site| taken.insert(key(site)));
            cell *= 1.15;
        }
        sites
    }
}
