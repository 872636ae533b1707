//! Levels that are built at run time, against those that are baked from the same triangles.

use fastrand::Rng;
use jostle::{
    Error, Filter, Fixed, Hit, Level, Memory, MeshDef, Ray, Scalar, Surface, Vec3, World,
};
use jostle_bake::{Face, LevelOptions, Scene, bake_level};

/// Numbers that both types hold exactly.
#[derive(Default)]
struct Mesh {
    vertices: Vec<[f64; 3]>,
    triangles: Vec<[u32; 3]>,
    materials: Vec<u16>,
}

impl Mesh {
    fn add(&mut self, corners: [[f64; 3]; 3], material: u16) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(
            corners
                .map(|corner| corner.map(|it| (f64::from(it as f32) * 65536.0).round() / 65536.0)),
        );
        self.triangles.push([first, first + 1, first + 2]);
        self.materials.push(material);
    }

    /// Triangles of sizes up to `largest`, within `spread` of the origin.
    fn heap(count: usize, spread: f64, largest: f64, rng: &mut Rng) -> Self {
        let mut mesh = Self::default();
        for _ in 0..count {
            let (middle, size) = (point(rng, spread), largest * rng.f64().powi(4));
            let corner = |()| {
                std::array::from_fn(|axis| {
                    (middle[axis] + size * (rng.f64() - 0.5)).clamp(-16e3, 16e3)
                })
            };
            mesh.add([(); 3].map(corner), [0, 3, 1500, 65535][mesh.triangles.len() % 4]);
        }
        mesh
    }

    fn of(scene: &Scene) -> Self {
        let mut mesh = Self::default();
        scene.faces.iter().for_each(|face| mesh.add(scene.corners(face), face.surface as u16));
        mesh
    }

    fn build<S: Scalar>(&self, surfaces: &[Surface]) -> Result<jostle_bake::Blob, Error> {
        let vertices: Vec<Vec3<S>> = self.vertices.iter().map(|&it| vector(it)).collect();
        let mut def = MeshDef::new(&vertices, &self.triangles);
        (def.materials, def.surfaces) = (&self.materials, surfaces);
        let mut memory = vec![0xdead_beef; def.words_needed()?];
        assert_eq!(def.build_level(&mut memory[1..]), Err(Error::TooSmall));
        def.build_level(&mut memory).map(jostle_bake::Blob::from_bytes)
    }

    fn bake(&self) -> jostle_bake::Blob {
        let mut scene = Scene::default();
        let mut materials = self.materials.clone();
        materials.sort_unstable();
        materials.dedup();
        scene.add("all", 0, &[]).faces = 0..self.triangles.len() as u32;
        scene.surfaces = materials.iter().map(|&it| jostle_bake::Surface::new("", it)).collect();
        let face = |(&corners, material)| Face {
            corners,
            surface: materials.binary_search(material).unwrap() as u32,
        };
        (scene.faces, scene.vertices) =
            (self.triangles.iter().zip(&self.materials).map(face).collect(), self.vertices.clone());
        bake_level(&scene, &LevelOptions::default()).unwrap()
    }
}

fn vector<S: Scalar>(parts: [f64; 3]) -> Vec3<S> {
    parts.map(S::from_f64).into()
}

fn point(rng: &mut Rng, reach: f64) -> [f64; 3] {
    [(); 3].map(|()| reach * (2.0 * rng.f64() - 1.0))
}

/// The hits of a ray and of a sphere, for each of some rays.
fn hits<S: Scalar>(blob: &[u8], rays: &[Ray<S>]) -> Vec<Option<Hit<S>>> {
    let mut memory = Memory::<S>::new();
    let mut world = World::new(&mut memory);
    world.attach(Level::load(blob).unwrap(), 0).unwrap();
    let both = |ray| {
        [world.ray(ray, &Filter::ALL), world.sphere_cast(ray, S::from_f64(0.2), &Filter::ALL)]
    };
    rays.iter().flat_map(both).map(Result::unwrap).collect()
}

/// `tolerance` is for triangles that are cut into pieces, which the two cut at slightly different places.
fn has_the_hits_of_the_baked_one<S: Scalar>(mesh: &Mesh, tolerance: f64, rng: &mut Rng) {
    let ray = |_| {
        let (corners, offset) =
            (mesh.triangles[rng.usize(..mesh.triangles.len())], point(rng, 1.0));
        let middle = |axis: usize| {
            corners.iter().map(|&it| mesh.vertices[it as usize][axis]).sum::<f64>() / 3.0
        };
        let from =
            vector(std::array::from_fn(|axis| (middle(axis) - offset[axis]).clamp(-16e3, 16e3)));
        Ray {
            from,
            direction: vector(offset),
            length: S::from_f64(if rng.bool() { 2.0 } else { 50.0 }),
        }
    };
    let rays: Vec<Ray<S>> = (0..500).map(ray).collect();
    let (built, baked) = (hits(&mesh.build::<S>(&[]).unwrap(), &rays), hits(&mesh.bake(), &rays));
    assert!(baked.iter().flatten().count() > 600);
    let mut ties = 0;
    for (built, baked) in built.iter().zip(&baked) {
        assert_eq!(built.is_some(), baked.is_some(), "{built:?} is not {baked:?}");
        let (Some(built), Some(baked)) = (built, baked) else { continue };
        assert_near!(built.distance.to_f64(), baked.distance.to_f64(), tolerance);
        assert_eq!(built.material, mesh.materials[built.triangle as usize]);
        // Of triangles that are met at one distance, each level gives the first that it stores.
        let is_tie = built.triangle != baked.triangle;
        assert!(is_tie || tolerance > 0.0 || built == baked, "{built:?} is not {baked:?}");
        ties += usize::from(is_tie && !built.inside);
    }
    assert!(ties < 200, "{ties}");
}

in_both! {
    fn a_heap_of_any_size_loads_and_has_the_hits_of_the_baked_one<S>() {
        let rng = &mut Rng::with_seed(7);
        for (count, spread, largest) in [(1, 1.0, 900.0), (31, 3.0, 9.0), (33, 3.0, 9.0), (257, 0.0, 4.0), (3000, 30.0, 200.0), (2100, 15e3, 30.0)] {
            has_the_hits_of_the_baked_one::<S>(&Mesh::heap(count, spread, largest, rng), 0.0, rng);
        }
    }

    fn real_levels_do_too<S>() {
        let Some(corpus) = jostle_oracle::corpus() else { return };
        for level in jostle_oracle::listed_levels(&corpus) {
            let mut options = jostle_bake::ImportOptions::default();
            options.scale = level.scale;
            let mesh = Mesh::of(&jostle_bake::import(&level.path, &options).unwrap());
            has_the_hits_of_the_baked_one::<S>(&mesh, 0.0, &mut Rng::with_seed(1));
        }
    }

    fn a_floor_as_wide_as_the_world_is_cut_with_no_crack<S>() {
        let [a, b, c, d] = [[-16e3, 0.0, -16e3], [-16e3, 0.0, 16e3], [16e3, 0.0, 16e3], [16e3, 0.0, -16e3]];
        let (mut mesh, rng) = (Mesh::default(), &mut Rng::with_seed(2));
        [[a, b, c], [a, c, d]].into_iter().for_each(|corners| mesh.add(corners, 0));
        // Whole kilometres lie on the cuts.
        let down = |_| Ray { from: vector([rng.i32(-15..16), 0, rng.i32(-15..16)].map(|km| f64::from(km * 1000))), direction: vector([0.0, -1.0, 0.0]), length: S::from_f64(9.0) };
        let rays: Vec<_> = (0..300).map(down).map(|ray: Ray<S>| Ray { from: Vec3 { y: S::from_f64(5.0), ..ray.from }, ..ray }).collect();
        for pair in hits(&mesh.build::<S>(&[]).unwrap(), &rays).chunks(2) {
            assert_near!(pair[0].unwrap().distance.to_f64(), 5.0, 1e-4);
            assert_near!(pair[1].unwrap().distance.to_f64(), 4.8, 1e-3);
        }
    }

    fn surfaces_have_layers_and_may_be_one_way<S>() {
        let mut mesh = Mesh::default();
        for (y, material) in [(1.0, 9), (2.0, 40_000), (3.0, 5)] {
            mesh.add([[-9.0, y, -9.0], [0.0, y, 9.0], [9.0, y, -9.0]], material);
        }
        let surfaces = [Surface { material: 9, layers: 1, one_way: true }, Surface { material: 40_000, layers: 6, one_way: false }];
        let up = Ray { from: vector([0.0; 3]), direction: vector([0.0, 1.0, 0.0]), length: S::from_f64(9.0) };
        let down = Ray { from: vector([0.0, 9.0, 0.0]), direction: vector([0.0, -1.0, 0.0]), ..up };
        let found = hits(&mesh.build::<S>(&surfaces).unwrap(), &[up, down]);
        let named: Vec<_> = found.iter().flatten().map(|hit| (hit.triangle, hit.material, hit.layers)).collect();
        assert_eq!(named, [(1, 40_000, 6), (1, 40_000, 6), (2, 5, 1), (2, 5, 1)]);
    }

    fn a_mesh_with_nothing_solid_is_an_empty_level<S>() {
        let mut mesh = Mesh::default();
        let ray = Ray { from: vector([0.0, 1.0, 0.0]), direction: vector([0.0, -1.0, 0.0]), length: S::from_f64(9.0) };
        for corners in [[[0.0; 3]; 3], [[-1.0, 0.0, 0.0], [0.0; 3], [1.0, 0.0, 0.0]]] {
            assert_eq!(hits(&mesh.build::<S>(&[]).unwrap(), &[ray]), [None, None]);
            mesh.add(corners, 0);
        }
        assert_eq!(hits(&mesh.build::<S>(&[]).unwrap(), &[ray]), [None, None]);
    }

    fn a_bad_mesh_is_refused<S>() {
        let spoilers: [fn(&mut Mesh); 4] = [
            |mesh| mesh.triangles[5][2] = mesh.vertices.len() as u32,
            |mesh| mesh.vertices[7][1] = 16_001.0,
            |mesh| _ = mesh.materials.pop(),
            |mesh| mesh.materials = (0..2049).map(|it| it * 31).collect(),
        ];
        for spoil in spoilers {
            let mut mesh = Mesh::heap(2049, 9.0, 2.0, &mut Rng::with_seed(3));
            spoil(&mut mesh);
            assert_eq!(mesh.build::<S>(&[]), Err(Error::OutOfRange));
        }
    }
}

#[test]
fn both_number_types_build_the_same_bytes() {
    let mesh = Mesh::heap(5000, 100.0, 3000.0, &mut Rng::with_seed(5));
    assert!(mesh.build::<f32>(&[]).unwrap() == mesh.build::<Fixed>(&[]).unwrap());
}

#[test]
fn countless_vast_triangles_are_refused() {
    let (vertices, triangles) = (
        [[-16e3, 0.0, -16e3], [-16e3, 0.0, 16e3], [16e3, 0.0, 16e3]].map(vector::<f32>),
        vec![[0, 1, 2]; 100_000],
    );
    assert_eq!(MeshDef::new(&vertices, &triangles).words_needed(), Err(Error::OutOfRange));
}
