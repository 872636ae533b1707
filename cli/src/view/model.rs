//! What the page shows of a model at rest: its triangles, spheres, ellipsoids and parts.

use glam::{DVec3, DVec4};
use jostle::internal::model::{PartRecord, Shapes, SphereRecord};
use jostle::internal::{Ellipsoid, Four, I32, UNIT_ONE};
use jostle::model::{Form, Piece, Placed};
use jostle::{Model, Quat, Vec3};
use jostle_bake::internal::bone_labels;
use serde_json::{Value, json};

use super::packed;
use super::triangles::{self, Triangle};
use crate::loaded::{Loaded, metres};
use crate::report::rounded;

/// A unit normal, and the distance from the origin along it.
type Plane = (DVec3, f64);

/// Half the width of a square that reaches past any face of a model, in metres.
const VAST: f64 = 4096.0;

/// The contents of a verified model.
pub fn contents(loaded: &Loaded, model: Model<'_>) -> Option<Value> {
    let shapes = loaded.shapes()?;
    let listed = listed_triangles(loaded, model, &shapes)?;
    let surfaces = triangles::surfaces(shapes.surfaces(), &loaded.source());
    let mut data = triangles::contents(loaded, &listed, &surfaces, DVec3::ZERO);
    let at_rest = |sphere| (centre(&shapes, sphere), metres(sphere.radius.get()));
    data["largeSpheres"] = packed::spheres(shapes.large().iter().map(at_rest), DVec3::ZERO);

    let names = (0..model.bone_count()).map(|bone| model.bone_name(bone).unwrap_or_default());
    let bones = bone_labels(&names.map(String::from_utf8_lossy).collect::<Vec<_>>());
    let small = shapes.small().iter().map(|sphere| {
        let (centre, radius) = at_rest(sphere);
        json!({
            "centre": centre.to_array().map(|part| rounded(part, 5)),
            "radius": rounded(radius, 5),
            "bone": bones.get(usize::from(sphere.bone.get())),
        })
    });
    data["model"] = json!({
        "smallSpheres": small.collect::<Value>(),
        "id": model.id(),
        "bones": bones,
        "outer": ellipsoid(&shapes.head.outer, false),
        "inner": ellipsoid(&shapes.head.inner, true),
        "parts": shapes.parts().iter().map(|part| layers(&shapes, part)).collect::<Value>(),
    });
    Some(data)
}

/// Each triangle costs as many as its small sphere lists.
fn listed_triangles(
    loaded: &Loaded,
    model: Model<'_>,
    shapes: &Shapes<'_>,
) -> Option<Vec<Triangle>> {
    let placed =
        Placed::<f32>::new(model, Form::Triangles, Vec3::default(), Quat::default()).ok()?;
    let mesh = loaded.mesh();
    let triangle = |(index, cost): (usize, u32)| {
        let corners =
            placed.triangle(Piece::Triangle { large: 0, small: 0, listed: index as u32 })?;
        let (source, surface) = if let Some(mesh) = &mesh {
            let id = shapes.triangle_ids().get(index)?.get();
            (mesh.source(id), mesh.triangle(id)?.surface.into())
        } else {
            let skinned = shapes.skinned_triangles().get(index)?;
            (skinned.source.get(), skinned.surface.get())
        };
        let corners = corners.map(|corner| corner.to_array().map(f64::from).into());
        Some(Triangle { corners, source, surface, cost })
    };
    let small = shapes.small().iter();
    small
        .flat_map(|small| small.listed().map(|i| (i, small.listed().len() as u32)))
        .map(triangle)
        .collect()
}

fn point(stored: [I32; 3]) -> DVec3 {
    stored.map(|part| metres(part.get())).into()
}

fn direction(stored: [I32; 3]) -> DVec3 {
    stored.map(|part| f64::from(part.get()) / f64::from(UNIT_ONE)).into()
}

/// A sphere's centre, taken from its bone's space to the model's.
fn centre(shapes: &Shapes<'_>, sphere: &SphereRecord) -> DVec3 {
    let local = point(sphere.centre);
    shapes.joints().get(usize::from(sphere.bone.get())).map_or(local, |joint| {
        let row = |row: [I32; 4]| DVec4::from(row.map(|part| metres(part.get())));
        joint.rest.map(|stored| row(stored).dot(local.extend(1.0))).into()
    })
}

fn ellipsoid(stored: &Ellipsoid, is_inner: bool) -> Value {
    let product = metres(stored.least.get()) * metres(Ellipsoid::INNER_SCALE);
    let axes = stored.axes.map(point).map(|axis| {
        let radius = if is_inner { product / axis.length() } else { axis.length() };
        (axis.normalize_or_zero() * radius).to_array()
    });
    json!({"centre": point(stored.centre).to_array(), "axes": axes})
}

/// The faces of each of a part's layers, outermost first. The last layer is the part itself.
fn layers(shapes: &Shapes<'_>, part: &PartRecord) -> Value {
    let (mut planes, last) = (Vec::<Plane>::new(), part.layers.len() - 1);
    let lanes = |Four([x, y, z, offset]): &Four<4>| {
        [0, 1, 2, 3].map(|i| (direction([x[i], y[i], z[i]]), metres(offset[i].get())))
    };
    let layer = |(number, added): (usize, &[Four<4>])| {
        if number == last {
            planes.clear();
        }
        planes.extend(added.iter().flat_map(lanes));
        // Spare lanes repeat a plane.
        planes.dedup();
        (0..planes.len()).map(|index| face(&planes, index)).collect::<Value>()
    };
    let layers = part.layers.iter().map(|layer| shapes.planes(layer));
    layers.enumerate().filter(|(_, added)| !added.is_empty()).map(layer).collect()
}

/// The outline of what the other planes leave of one plane, anticlockwise seen from outside.
fn face(planes: &[Plane], index: usize) -> Value {
    let (normal, offset) = planes[index];
    let across = normal.normalize().any_orthonormal_vector() * VAST;
    let along = normal.cross(across);
    let mut outline = [across, along, -across, -along].map(|to| normal * offset + to).to_vec();
    for &(normal, offset) in planes.iter().filter(|&&other| other != planes[index]) {
        let mut kept = Vec::new();
        for (i, &from) in outline.iter().enumerate() {
            let to = outline[(i + 1) % outline.len()];
            let [before, after] = [from, to].map(|corner| corner.dot(normal) - offset);
            kept.extend((before <= 0.0).then_some(from));
            if (before <= 0.0) != (after <= 0.0) {
                kept.push(from.lerp(to, before / (before - after)));
            }
        }
        outline = kept;
    }
    packed::points(outline, DVec3::ZERO)
}
