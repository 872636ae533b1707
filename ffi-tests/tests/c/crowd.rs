//! A C program that drives the crowd reaches the hash of `jostle sim`.

use std::path::Path;
use std::process::Command;

use crate::support::{MATHS, jostle, program, run, scratch};

#[test]
fn c_and_rust_reach_the_same_hash_on_the_demo_level() {
    let blob = scratch("demo").join("level.blob");
    run(jostle().args(["demo", "--steps", "0", "-o"]).arg(&blob));
    compare(
        &blob,
        &[
            "--steps 600",
            "--steps 600 --steer",
            "--steer --steps 100 --seed 4 --speed 2000 --shape cylinder",
            "--steps 200 --seed 2 --speed 60 --shape cylinder",
            "--steps 200 --seed 3 --speed 1.3 --shape sphere --near -2.5,0.1,3",
        ],
    );
}

#[test]
fn c_and_rust_reach_the_same_hash_on_real_levels() {
    let Some(corpus) = jostle_oracle::corpus() else { return };
    // The second is 5 km from the origin, where an f32 can't hold every position.
    for (name, start) in [("dungeon", "42,10.1,1"), ("undulating", "5030,0,5018.5")] {
        let blob = scratch(name).join("level.blob");
        let file = crate::support::source("").join(&corpus).join(format!("levels/{name}.obj"));
        run(jostle().arg("bake").arg(file).arg("-o").arg(&blob));
        let fast = format!("--steps 200 --speed 60 --near {start}");
        compare(&blob, &["--steps 600", "--steps 600 --steer", &fast]);
    }
}

fn compare(blob: &Path, runs: &[&str]) {
    for math in MATHS {
        let sim = program("crowd", &[], math, blob.parent().unwrap());
        for flags in runs {
            let c = run(Command::new(&sim).arg(blob).args(flags.split(' ')));
            let rust = run(jostle()
                .arg("sim")
                .arg(blob)
                .args(flags.split(' '))
                .args(["--json", "--math", math]));
            let rust: serde_json::Value = serde_json::from_str(&rust).unwrap();
            let expected = format!("hash {}", rust["hash"].as_str().unwrap());
            assert_eq!(c.lines().next().unwrap(), expected, "{math} {flags}");
        }
    }
}
