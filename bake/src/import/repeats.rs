//! Physics shapes that only repeat a mesh. Godot exports a level's meshes a second time as their own
//! colliders, and since meshes collide here anyway, movers would test every triangle twice.

use glam::DVec3;

use crate::{Role, Scene};

/// The boxes of a shape and the mesh that it repeats differ by less than this share of their diagonal.
const SAME_BOX: f64 = 0.01;
/// Their areas differ by less than this share, since a mesh is often touched up after its shape was made.
const SAME_AREA: f64 = 0.05;

/// What an object is compared by.
struct Outline {
    object: usize,
    min: DVec3,
    max: DVec3,
    area: f64,
}

/// Those of the scene's `shapes` that repeat another object which collides, and which `are_alike` otherwise.
pub fn find(
    scene: &Scene,
    shapes: &[usize],
    are_alike: impl Fn(usize, usize) -> bool,
) -> Vec<usize> {
    let outline = |object: usize| {
        let [min, max] = scene.bounds_of(&[object]);
        let areas =
            scene.triangles(&scene.objects[object]).map(|[a, b, c]| (b - a).cross(c - a).length());
        scene.objects[object].collides().then(|| Outline { object, min, max, area: areas.sum() })
    };
    // Shapes come after all other objects.
    let meshes: Vec<Outline> = (0..*shapes.first().unwrap_or(&0)).filter_map(outline).collect();
    let is_repeat = |shape: &Outline| {
        let role = scene.objects[shape.object].role;
        meshes.iter().any(|mesh| shape.repeats(role, mesh) && are_alike(shape.object, mesh.object))
    };
    shapes
        .iter()
        .filter_map(|&shape| outline(shape))
        .filter(is_repeat)
        .map(|shape| shape.object)
        .collect()
}

/// Takes some objects and their faces out of a scene. `objects` is in order.
pub fn remove(scene: &mut Scene, objects: &[usize]) {
    let (faces, all) = (std::mem::take(&mut scene.faces), std::mem::take(&mut scene.objects));
    for (index, mut object) in all.into_iter().enumerate() {
        if objects.binary_search(&index).is_err() {
            let first = scene.faces.len() as u32;
            scene.faces.extend(&faces[object.faces.start as usize..object.faces.end as usize]);
            object.faces = first..scene.faces.len() as u32;
            scene.objects.push(object);
        }
    }
}

impl Outline {
    /// A shape of triangles repeats a mesh with its box and its area. A convex one fills in hollows, so it
    /// only does as a thin slab under a sheet, such as the ground, that covers one side of it.
    fn repeats(&self, role: Role, mesh: &Self) -> bool {
        let slack = SAME_BOX * self.min.distance(self.max);
        let has_area = |area: f64| (mesh.area - area).abs() <= SAME_AREA * area;
        self.min.abs_diff_eq(mesh.min, slack)
            && self.max.abs_diff_eq(mesh.max, slack)
            && match role {
                Role::Convex => {
                    (self.max - self.min).min_element() <= slack && has_area(self.area / 2.0)
                }
                _ => has_area(self.area),
            }
    }
}
