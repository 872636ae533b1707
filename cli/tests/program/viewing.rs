//! What `jostle view` puts in its page. `viewer/test` drives the page in a browser.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::checking::yard;
use crate::support::{Folder, assert_near, block, count};

/// Runs `jostle view`, and gives the page's data.
pub fn view(folder: &Folder, flags: &str) -> Value {
    let written = folder.json(&format!("view -o page.html {flags}"));
    let page = folder.text("page.html");
    assert_eq!(written["bytes"], page.len());
    let data = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
    serde_json::from_str(data).unwrap()
}

pub fn floats(packed: &Value) -> Vec<f64> {
    let bytes = STANDARD.decode(packed.as_str().unwrap()).unwrap();
    bytes.as_chunks().0.iter().map(|&float| f32::from_le_bytes(float).into()).collect()
}

#[test]
fn a_name_cannot_end_the_script_and_the_library_keeps_its_licence() {
    let name = "</script><b>*/\"<!--";
    let folder = Folder::with("a.obj", block(name, [0.0; 3], [4.0; 3]));
    assert_eq!(view(&folder, "a.obj")["objects"][0]["name"], name);
    let page = folder.text("page.html");
    assert_eq!((page.matches("</script").count(), page.matches("<!--").count()), (2, 0));
    assert!(page.contains("three.js authors") && page.contains("Permission is hereby granted"));
}

#[test]
fn a_far_level_keeps_its_millimetres() {
    let folder = Folder::with("a.obj", block("a", [14998.0, 0.0, 0.0], [15002.0004, 4.0, 4.0]));
    let data = view(&folder, "a.obj");
    let corners = floats(&data["triangles"]["corners"]);
    let farthest = corners.iter().step_by(3).copied().fold(0.0, f64::max);
    assert_near(&json!(data["origin"][0].as_f64().unwrap() + farthest), [15002.0004], 0.0002);
}

#[test]
fn the_rooms_and_the_grid_fill_the_level() {
    let folder = Folder::new();
    folder.json("demo --steps 0 -o demo.blob");
    let data = view(&folder, "demo.blob");
    let rooms: Vec<[[f64; 3]; 2]> = serde_json::from_value(data["level"]["rooms"].clone()).unwrap();
    let volume =
        |[min, max]: &[[f64; 3]; 2]| (0..3).map(|i| (max[i] - min[i]).abs()).product::<f64>();
    assert!(rooms.len() > 1 && data["info"]["rooms"] == rooms.len());
    assert_near(&json!(rooms.iter().map(volume).sum::<f64>()), [41.0 * 41.0 * 6.0], 0.01);
    for axis in 0..2 {
        let lines: Vec<f64> = serde_json::from_value(data["level"]["lines"][axis].clone()).unwrap();
        assert!(lines.is_sorted() && data["info"]["grid"][axis] == lines.len() - 1);
        assert_eq!([lines[0], lines[lines.len() - 1]], [-20.5, 20.5]);
    }
}

#[test]
fn a_box_is_drawn_as_six_faces_between_its_corners() {
    let folder = Folder::with("a.obj", block("a", [-1.0, -2.0, -3.0], [1.0, 2.0, 3.0]));
    let faces = view(&folder, "a.obj --model")["model"]["parts"][0][0].clone();
    assert_eq!(count(&faces), 6);
    for corners in faces.as_array().unwrap().iter().map(floats) {
        assert!(corners.len() >= 12);
        for corner in corners.as_chunks::<3>().0 {
            assert_near(&json!(corner.map(f64::abs)), [1.0, 2.0, 3.0], 0.001);
        }
    }
}

#[test]
fn the_page_has_the_findings_that_check_prints() {
    let folder = Folder::with("yard.obj", yard([3.0, 3.0], 2.0, None));
    let mut shown = view(&folder, "yard.obj --check --at -4,0.1,-4")["check"].clone();
    let reached = shown.as_object_mut().unwrap().remove("reached").unwrap();
    assert_eq!(shown, folder.json("check yard.obj --at -4,0.1,-4"));
    assert_eq!(shown["places"], floats(&reached).len() / 3);
}

#[test]
fn a_trace_is_read_however_it_was_saved_and_a_broken_one_is_refused() {
    let folder = Folder::with("yard.obj", yard([3.0, 3.0], 2.0, None));
    folder.json("sim yard.obj --movers 2 --steps 3 --trace t.csv");
    let (text, line) = (folder.text("t.csv"), "yard.obj --trace t.csv");
    let trace = view(&folder, line)["trace"].clone();
    assert!(trace["movers"] == 2 && floats(&trace["positions"]).len() == 18);
    folder.write("t.csv", format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")));
    assert_eq!(view(&folder, line)["trace"], trace);

    let whole_lines = |count| text.split_inclusive('\n').take(count).collect::<String>();
    for (broken, cause) in [
        (String::new(), "starts with"),
        (whole_lines(1), "no steps"),
        (whole_lines(6), "mover 1 in step 3"),
        (whole_lines(5) + "3,0,1.5", "line 6"),
        (whole_lines(5) + "3,0,1,nan,1,0,0", "finite"),
    ] {
        folder.write("t.csv", broken);
        folder.refuses(&format!("view -o page.html {line}"), &["t.csv", cause]);
    }
}

#[test]
fn spheres_that_are_saved_and_baked_again_stay_as_they_are() {
    let folder = Folder::with("box.obj", block("box", [0.0; 3], [1.0, 2.0, 3.0]));
    folder.write("arm.gltf", include_str!("../../../ffi-tests/harness/arm.gltf"));
    for source in ["box.obj --small-spheres 4", "arm.gltf --scale 1.37 --up z --small-spheres 4"] {
        let spheres = |flags: &str| {
            folder.json(&format!("view {flags} --model -o a.html"));
            let page = folder.text("a.html");
            let data = page
                .split_once("application/json\">")
                .unwrap()
                .1
                .split_once("</script>")
                .unwrap()
                .0;
            let data: serde_json::Value = serde_json::from_str(data).unwrap();
            let mut all = data["model"]["smallSpheres"].as_array().unwrap().clone();
            all.sort_by_key(ToString::to_string);
            folder.write("a.json", serde_json::json!({"spheres": all}).to_string());
            all
        };
        let fitted = spheres(source);
        for _ in 0..3 {
            assert_eq!(spheres(&source.replace("--small-spheres 4", "--spheres a.json")), fitted);
        }
    }
}
