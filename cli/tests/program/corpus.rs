//! Real props and skinned models, from the folder that `JOSTLE_CORPUS` names.

use std::process::Command;

use glam::DVec3;

use crate::support::{Folder, JOSTLE, assert_near, count, stderr};
use crate::viewing::{floats, view};

/// Bakes a model twice, and looks at what `info` and `view` make of the blob.
fn bakes_alike_twice(file: &str, scale: &str, bones: usize) {
    let Some(corpus) = jostle_oracle::corpus() else { return };
    let (folder, source) = (Folder::new(), std::path::absolute(corpus.join(file)).unwrap());
    let [first, second] = ["a.blob", "b.blob"].map(|blob| {
        let flags = ["--model", "--scale", scale, "-o", blob];
        let output = folder.run(Command::new(JOSTLE).arg("bake").arg(&source).args(flags));
        assert!(output.status.success(), "{}", stderr(&output));
        folder.bytes(blob)
    });
    assert!(first == second, "{file} baked to different bytes");

    let info = folder.json("info a.blob");
    assert_eq!(count(&info["bones"]), bones);
    assert!(info["parts"].as_u64() >= Some(1) && info["small_spheres"].as_u64() >= Some(1));
    let excess = |key: &str| info[key]["mean"].as_f64().unwrap();
    assert!(excess("part_excess") < excess("sphere_excess"), "{info}");

    // The page shows the source's rest pose, with every corner in a small sphere.
    let data = view(&folder, "a.blob");
    let corners: Vec<_> =
        floats(&data["triangles"]["corners"]).chunks(3).map(DVec3::from_slice).collect();
    assert_near(
        &info["min"],
        corners.iter().copied().reduce(DVec3::min).unwrap().to_array(),
        0.002,
    );
    assert_near(
        &info["max"],
        corners.iter().copied().reduce(DVec3::max).unwrap().to_array(),
        0.002,
    );
    let spheres: Vec<(DVec3, f64)> = (data["model"]["smallSpheres"].as_array().unwrap().iter())
        .map(|s| {
            (
                [0, 1, 2].map(|i| s["centre"][i].as_f64().unwrap()).into(),
                s["radius"].as_f64().unwrap(),
            )
        })
        .collect();
    let is_held =
        |at: &DVec3| spheres.iter().any(|&(centre, radius)| at.distance(centre) < radius + 0.002);
    assert!(corners.iter().all(is_held));
}

macro_rules! models {
    ($($name:ident: $file:literal, $scale:literal, $bones:literal;)*) => {$(
        #[test]
        fn $name() {
            bakes_alike_twice($file, $scale, $bones);
        }
    )*};
}

models! {
    the_crate_bakes_alike_twice: "props/crate.glb", "1", 0;
    the_barrel_bakes_alike_twice: "props/barrel.glb", "1", 0;
    the_table_bakes_alike_twice: "props/table.glb", "1", 0;
    the_doorway_bakes_alike_twice: "props/doorway.obj", "1", 0;
    the_mug_bakes_alike_twice: "props/mug/mug_empty.gltf", "1", 0;
    the_chair_bakes_alike_twice: "props/chair/plastic_monobloc_chair_01_1k.gltf", "1", 0;
    the_teapot_bakes_alike_twice: "props/teapot.glb", "1", 0;
    the_truck_bakes_alike_twice: "props/truck.glb", "1", 0;
    the_fox_bakes_alike_twice: "skinned/Fox/Fox.gltf", "0.01", 24;
    the_rigged_figure_bakes_alike_twice: "skinned/RiggedFigure/RiggedFigure.gltf", "1", 19;
    the_mannequin_bakes_alike_twice: "skinned/mannequiny.glb", "1", 45;
}
