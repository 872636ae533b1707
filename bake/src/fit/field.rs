//! A voxel map of the space about a mesh: how far the surface is, and what is open air.
//!
//! Meshes are often open or wound both ways, so solid means only that air cannot get there: a
//! flood from outside, which does not pass narrow gaps, marks the rest.

use glam::{DVec3, IVec3};

use super::Plane;
use super::geometry::{Triangle, directions, ray_meets, sample};
use crate::scene::bounds;

/// Voxels along the model's longest side.
const RESOLUTION: f64 = 64.0;
/// The most voxels of clearance that the flood may ask of a gap.
const WIDEST_SEAL: f64 = 3.0;
/// Voxels of air on every side, so that the flood gets all round.
const PADDING: i32 = 5;
const STEPS: [IVec3; 6] = [IVec3::X, IVec3::NEG_X, IVec3::Y, IVec3::NEG_Y, IVec3::Z, IVec3::NEG_Z];

#[derive(Clone, Copy, PartialEq)]
enum Matter {
    Air,
    Surface,
    Enclosed,
}

/// The map.
pub(super) struct Field {
    /// The side of a voxel.
    pub voxel: f64,
    /// The centre of the first voxel.
    origin: DVec3,
    counts: IVec3,
    matter: Vec<Matter>,
    /// For each voxel, a point of the surface that is nearest, or almost.
    nearest: Vec<DVec3>,
    /// For each voxel, its distance from the surface if it is air, and otherwise 0.
    air: Vec<f64>,
    /// The running sum along Z of the squares of `air`.
    air_sums: Vec<f64>,
}

impl Field {
    /// Maps triangles that are not all one point. Gaps narrower than about `seal` are shut.
    pub fn new(triangles: &[Triangle], seal: f64) -> Self {
        let [min, max] = bounds(triangles.iter().flatten().copied());
        let voxel = (max - min).max_element() / RESOLUTION;
        let counts = ((max - min) / voxel).ceil().as_ivec3() + 2 * PADDING + 1;
        let total = counts.element_product() as usize;
        let mut field = Self {
            voxel,
            origin: (min + max) / 2.0 - (counts - 1).as_dvec3() * voxel / 2.0,
            counts,
            matter: vec![Matter::Enclosed; total],
            nearest: vec![DVec3::INFINITY; total],
            air: Vec::new(),
            air_sums: Vec::new(),
        };
        field.draw(triangles);
        field.spread_nearest();
        field.flood((seal / 2.0).min(WIDEST_SEAL * voxel));
        field.sum_air();
        field.bury_hidden_surface();
        field.spread_nearest();
        field
    }

    /// Roughly the distance to the surface, negative in the solid.
    pub fn signed_distance(&self, point: DVec3) -> f64 {
        let index = self.index(self.cell_at(point));
        let distance = point.distance(self.nearest[index]);
        if self.matter[index] == Matter::Enclosed { -distance } else { distance }
    }

    /// Whether a point is in the solid. Near the surface, rays against the mesh decide.
    pub fn is_solid(&self, point: DVec3, mesh: &[Triangle]) -> bool {
        match self.matter[self.index(self.cell_at(point))] {
            Matter::Air => false,
            Matter::Enclosed => true,
            Matter::Surface => directions(24).all(|d| mesh.iter().any(|&t| ray_meets(point, d, t))),
        }
    }

    /// The centres of the voxels wholly in the solid.
    pub fn interior(&self) -> impl Iterator<Item = DVec3> {
        let enclosed = |&cell: &IVec3| self.matter[self.index(cell)] == Matter::Enclosed;
        self.cells().filter(enclosed).map(|cell| self.centre(cell))
    }

    /// How much air a convex region fills, counting most what is furthest from the surface.
    pub fn air_filled(&self, planes: &[Plane], within: [DVec3; 2]) -> f64 {
        let mut sum = 0.0;
        self.columns(planes, within, |first, last| {
            sum += self.air_sums[last] - self.air_sums[first - 1]
        });
        sum
    }

    /// The furthest from the surface that the air in a convex region gets.
    pub fn deepest_air(&self, planes: &[Plane], within: [DVec3; 2]) -> f64 {
        let mut deepest = 0.0;
        self.columns(planes, within, |first, last| {
            deepest = self.air[first..=last].iter().copied().fold(deepest, f64::max);
        });
        deepest
    }

    /// Visits the first and last index of each run along Z of voxels behind all the planes.
    fn columns(&self, planes: &[Plane], within: [DVec3; 2], mut visit: impl FnMut(usize, usize)) {
        let [min, max] = within.map(|corner| self.cell_at(corner));
        for x in min.x..=max.x {
            // Each plane bounds z, in voxels, by a linear function of y.
            let mut runs =
                vec![[f64::from(min.z.max(1)), f64::from(max.z)]; (max.y - min.y + 1) as usize];
            for plane in planes {
                let [_, ny, nz] = plane.normal;
                let per_z = -1.0 / if nz.abs() < 1e-12 { 1e-12 } else { nz };
                let start = plane.height(self.centre(IVec3::new(x, min.y, 0))) / self.voxel * per_z;
                let limits =
                    runs.iter_mut().zip((0..).map(|y: i32| start + f64::from(y) * ny * per_z));
                if per_z < 0.0 {
                    limits.for_each(|(run, limit)| run[1] = run[1].min(limit));
                } else {
                    limits.for_each(|(run, limit)| run[0] = run[0].max(limit));
                }
            }
            for (y, [low, high]) in (min.y..).zip(runs).filter(|(_, [low, high])| low <= high) {
                let (first, last) = ((low + 0.999_999) as i32, high as i32);
                if first <= last {
                    visit(self.index(IVec3::new(x, y, first)), self.index(IVec3::new(x, y, last)));
                }
            }
        }
    }

    fn draw(&mut self, triangles: &[Triangle]) {
        for &triangle in triangles {
            // Close enough that the flood finds no way between the voxels they mark.
            sample(triangle, 0.4 * self.voxel, |point| {
                let cell = self.cell_at(point);
                let index = self.index(cell);
                self.matter[index] = Matter::Surface;
                self.offer(cell, point);
            });
        }
    }

    fn offer(&mut self, cell: IVec3, point: DVec3) {
        let (index, centre) = (self.index(cell), self.centre(cell));
        if point.distance_squared(centre) < self.nearest[index].distance_squared(centre) {
            self.nearest[index] = point;
        }
    }

    /// Sweeps to and fro, each voxel trying the nearest points of its neighbours.
    fn spread_nearest(&mut self) {
        let cells: Vec<IVec3> = self.cells().collect();
        for _ in 0..2 {
            for &cell in cells.iter().chain(cells.iter().rev()) {
                for step in STEPS {
                    let neighbour = (cell + step).clamp(IVec3::ZERO, self.counts - 1);
                    self.offer(cell, self.nearest[self.index(neighbour)]);
                }
            }
        }
    }

    /// Floods wherever there is `clearance`, then on from there only towards the surface.
    fn flood(&mut self, clearance: f64) {
        let mut front = vec![IVec3::ZERO];
        self.matter[0] = Matter::Air;
        while let Some(cell) = front.pop() {
            let here = self.clearance(cell);
            for step in STEPS {
                let next = (cell + step).clamp(IVec3::ZERO, self.counts - 1);
                let index = self.index(next);
                if self.matter[index] == Matter::Enclosed {
                    let there = self.clearance(next);
                    if there < here || here.min(there) > clearance {
                        self.matter[index] = Matter::Air;
                        front.push(next);
                    }
                }
            }
        }
    }

    /// Forgets faces deep in the solid, as where bricks touch, so that depth is from the outside.
    fn bury_hidden_surface(&mut self) {
        for cell in self.cells() {
            let index = self.index(cell);
            let mut around = (0..27).map(|i| cell + IVec3::new(i / 9, i / 3 % 3, i % 3) - 1);
            // The padding is all air, so these neighbours exist.
            if self.matter[index] == Matter::Enclosed
                || !(self.matter[index] == Matter::Air
                    || around.any(|next| self.matter[self.index(next)] == Matter::Air))
            {
                (self.matter[index], self.nearest[index]) = (Matter::Enclosed, DVec3::INFINITY);
            }
        }
    }

    fn sum_air(&mut self) {
        let is_air = |cell| self.matter[self.index(cell)] == Matter::Air;
        self.air = self.cells().map(|c| if is_air(c) { self.clearance(c) } else { 0.0 }).collect();
        for column in self.air.chunks(self.counts.z as usize) {
            self.air_sums.extend(column.iter().scan(0.0, |sum, air| {
                *sum += air * air;
                Some(*sum)
            }));
        }
    }

    fn clearance(&self, cell: IVec3) -> f64 {
        self.centre(cell).distance(self.nearest[self.index(cell)])
    }

    /// Every cell, in the order of their indices.
    fn cells(&self) -> impl Iterator<Item = IVec3> + use<> {
        let IVec3 { x, y, z } = self.counts;
        (0..x * y * z).map(move |i| IVec3::new(i / (y * z), i / z % y, i % z))
    }

    fn index(&self, cell: IVec3) -> usize {
        ((cell.x * self.counts.y + cell.y) * self.counts.z + cell.z) as usize
    }

    fn cell_at(&self, point: DVec3) -> IVec3 {
        ((point - self.origin) / self.voxel + 0.5).as_ivec3().clamp(IVec3::ZERO, self.counts - 1)
    }

    fn centre(&self, cell: IVec3) -> DVec3 {
        self.origin + cell.as_dvec3() * self.voxel
    }
}
