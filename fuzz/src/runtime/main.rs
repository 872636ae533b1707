//! Damaged blobs and snapshots, and levels built from any triangles, each followed by a game of queries and steps.
//!
//! What the verifying load or `restore` accepts must trip no debug assertion, so it must not
//! overflow. The trusted targets are built without those assertions.
#![no_main]

mod game;
mod queries;
mod script;
mod snapshot;

use game::Game;
use jostle::{Fixed, Level, MeshDef, Model, Scalar, World};
use jostle_fuzz::{Aligned, BLOBS, FORMAT_1, TARGET};
use script::Script;

/// The bytes at the start of an input that choose the game. `seeds` has the same figure.
const SCRIPT: usize = 512;

type Memory<'a, S> = jostle::Memory<'a, S, 8, 8, 6, 8>;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    match input.split_at_checked(SCRIPT) {
        Some(([math, script @ ..], rest)) if math % 4 == 0 => {
            run::<f32>(Script(script), rest, &FORMAT_1.f32_snapshot);
        }
        Some(([_, script @ ..], rest)) => {
            run::<Fixed>(Script(script), rest, &FORMAT_1.fixed_snapshot);
        }
        _ => {}
    }
});

// Most of libFuzzer's own changes insert or erase bytes, and a blob whose offsets have all shifted
// is refused at once. So most changes are kept to a few bytes, in place.
libfuzzer_sys::fuzz_mutator!(|input: &mut [u8], size: usize, most: usize, seed: u32| {
    let (choice, at) = (seed % 16, (seed / 16) as usize);
    let window = match choice {
        _ if size < SCRIPT + 256 => return libfuzzer_sys::fuzzer_mutate(input, size, most),
        0 => return libfuzzer_sys::fuzzer_mutate(input, size, most),
        1..6 => &mut input[..SCRIPT],
        _ => &mut input[SCRIPT + 4 * (at % ((size - SCRIPT) / 4))..][..4],
    };
    libfuzzer_sys::fuzzer_mutate(window, window.len(), window.len());
    size.min(most)
});

/// The blob of a level whose triangles share some of their corners, or no bytes if that is refused.
fn built<S: Scalar>(mut script: Script<'_>) -> Aligned {
    let (mut vertices, mut triangles, mut materials) = (Vec::new(), Vec::new(), Vec::new());
    while !script.0.is_empty() {
        vertices.push(script.vector::<S>(9.0));
        let last = vertices.len() - 1;
        triangles.push(
            [0, script.below(4), script.below(9)].map(|back| last.saturating_sub(back) as u32),
        );
        materials.push(script.byte().into());
    }
    let mut mesh = MeshDef::new(&vertices, &triangles);
    mesh.materials = &materials;
    let mut memory = vec![0; mesh.words_needed().unwrap_or(0)];
    Aligned::new(mesh.build_level(&mut memory).unwrap_or_default())
}

/// Plays one input. `stored` is the snapshot of format 1 for this number type.
fn run<S: Scalar>(script: Script<'_>, rest: &[u8], stored: &[u8]) {
    let room = Level::load_trusted(&BLOBS[0]).unwrap();
    let models = [1, 2, 3].map(|index| Model::load_trusted(&BLOBS[index]).unwrap());
    let blob =
        if *TARGET == "mesh" { built::<S>(Script(rest)) } else { Aligned::new(rest).mended() };
    let with_model = |model| (room, [model, model, models[1]]);
    let loaded = match TARGET.as_str() {
        "level" => Level::load(&blob).map(|level| (level, models)),
        "mesh" if blob.is_empty() => return,
        "mesh" => Ok((Level::load(&blob).expect("a built level loads"), models)),
        "level-trusted" => Level::load_trusted(&blob).map(|level| (level, models)),
        "model" => Model::load(&blob).map(with_model),
        "model-trusted" => Model::load_trusted(&blob).map(with_model),
        "snapshot" => Ok((room, models)),
        "snapshot-1" => {
            let arm = Model::load(&FORMAT_1.arm).unwrap();
            Ok((Level::load(&FORMAT_1.room).unwrap(), [models[0], models[1], arm]))
        }
        other => panic!("there is no target {other:?}"),
    };
    let Ok((level, models)) = loaded else { return };
    let mut memory = Memory::<S>::new();
    let mut game = Game::new(World::new(&mut memory), level, models, script);
    if *TARGET == "snapshot" {
        game.play(SCRIPT / 2);
        let sound = snapshot::saved(&mut game);
        snapshot::restore_damaged(&mut game, &sound, Script(rest));
    } else if *TARGET == "snapshot-1" {
        snapshot::restore_damaged(&mut game, stored, Script(rest));
    }
    game.play(0);
}
