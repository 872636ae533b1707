//! Snapshots hold instances, triggers, platforms and poses.

use std::f64::consts::FRAC_PI_4;

use crate::support::*;

/// Where the slots start, after the header and the number type.
const BODY: usize = 20;

/// Writes a snapshot's digest anew, as the documented format has it.
fn reseal(snapshot: &mut [u8]) {
    const MIX: u32 = 0x9e37_79b1;
    let digest = |words: &mut dyn Iterator<Item = u32>| {
        let sum = words.fold(MIX, |sum, word| (sum.rotate_left(13) ^ word).wrapping_mul(MIX));
        sum ^ sum >> 16
    };
    let words: Vec<_> =
        snapshot[16..].as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    let (rows, rest) = words.as_chunks::<6>();
    let lanes = (0..6).map(|lane| digest(&mut rows.iter().map(|row| row[lane])));
    snapshot[12..16].copy_from_slice(&digest(&mut lanes.chain(rest.iter().copied())).to_le_bytes());
}

fn fill<'a, S: Scalar>(world: &mut World<'a, S>, floor: &'a Blob) {
    attach(world, floor);
    world.trigger([[-1.0; 3], [1.0; 3]]);
    world.platform([[-2.0, 0.0, -2.0], [2.0, 0.2, 2.0]], [1.0, 0.0, 0.0]);
    let walker = world.character([0.0, 0.21, 0.0]);
    world.set_hit_model(walker, Some((model(&ARM), Form::Triangles))).unwrap();
    world.set_pose(walker, &bent(1.0)).unwrap();
    let stool = world
        .add_prop(&PropDef::new(Body::Model(model(&STOOL), Form::Hulls), vec3([1.0, 0.52, 0.0])))
        .unwrap();
    world.tick();
    world.set_rotation(stool, quat(DQuat::from_rotation_x(0.1))).unwrap();
}

/// Puts the greatest number in each two neighbouring words of the world's snapshot in turn. The world
/// must refuse that and stay as it was, or take it and step.
fn restore_greatest_numbers<'a, S: Scalar>(
    world: &mut World<'a, S>,
    levels: &[Level<'a>],
    models: &[Model<'a>],
) {
    let (saved, hash) = (world.snapshot(), world.hash());
    for at in (BODY..saved.len() - 4).step_by(4) {
        let mut damaged = saved.clone();
        damaged[at..at + 8].copy_from_slice(&[i32::MAX.to_le_bytes(); 2].concat());
        reseal(&mut damaged);
        match world.restore(&damaged, levels, models) {
            Ok(()) => drop(world.tick()),
            Err(_) => assert_eq!(world.hash(), hash),
        }
        world.restore(&saved, levels, models).unwrap();
    }
}

in_both! {
    fn a_rewind_into_a_fresh_world_replays_to_the_same_bits<S>() {
        let floor = floor();
        world!(world);
        attach(world, &floor);
        let platform = world.platform([[-2.0, 0.0, -2.0], [2.0, 0.2, 2.0]], [1.0, 0.0, 0.0]);
        let trigger = world.trigger([[3.0, 0.0, -2.0], [4.0, 3.0, 2.0]]);
        let walkers = [0, 1, 2, 3, 4, 5, 6, 7].map(|index| {
            let (sin, cos) = (f64::from(index) * FRAC_PI_4).sin_cos();
            (world.character([5.0 * cos, 0.01, 5.0 * sin]), -2.0 * cos, -2.0 * sin)
        });
        let run = |world: &mut World<'_, S>, steps: u32| {
            let step = |_| {
                for (walker, x, z) in walkers {
                    world.walk(walker, S::from_f64(x), S::from_f64(z)).unwrap();
                }
                (world.tick(), walkers.map(|(walker, ..)| world.mover(walker).unwrap()), world.snapshot())
            };
            (0..steps).map(step).collect::<Vec<_>>()
        };
        run(world, 100);
        let (saved, first) = (world.snapshot(), run(world, 200));
        assert!(first.iter().flat_map(|step| &step.0).any(|event| event.other == trigger));
        assert!(first.iter().flat_map(|step| step.1).any(|state| state.ground.unwrap().handle == platform));
        world!(fresh);
        fresh.restore(&saved, &[Level::load(&floor).unwrap()], &[]).unwrap();
        assert!(run(fresh, 200) == first);
    }

    fn a_snapshot_needs_its_models_and_room_for_what_it_holds<S>() {
        let floor = floor();
        let mut memory = jostle::Memory::<S, 8, 4, 14, 2>::new();
        let world = &mut World::new(&mut memory);
        let empty = (world.snapshot(), world.hash());
        fill(world, &floor);
        let (saved, hash) = (world.snapshot(), world.hash());
        assert_eq!(world.snapshot_size(), 120 + 32 * 216 + 4 * 88 + 2 * 48);
        assert!(empty.0.len() == 24 && saved.len() < 700, "its size follows what it holds");

        let (levels, models) = ([Level::load(&floor).unwrap()], [model(&ARM), model(&STOOL)]);
        let mut memory = jostle::Memory::<S>::new();
        let jointless = &mut World::new(&mut memory);
        assert_eq!(jointless.restore(&saved, &levels, &models), Err(Error::TooSmall));
        let mut memory = jostle::Memory::<S, 8, 4, 14, 2, 2>::new();
        assert_eq!(World::new(&mut memory).restore(&saved, &levels, &models), Err(Error::TooSmall));
        world.restore(&empty.0, &[], &[]).unwrap();
        assert_eq!(world.restore(&saved, &levels, &models[..1]), Err(Error::MissingBlob));
        assert_eq!([world.hash(), jointless.hash()], [empty.1; 2]);
        world.restore(&saved, &levels, &models).unwrap();
        assert_eq!(world.hash(), hash);
    }

    fn any_number_in_a_free_slot_is_refused_or_is_safe_to_run<S>() {
        world!(world);
        let gone = world.solid([[0.0; 3], [1.0; 3]]);
        world.solid([[5.0; 3], [6.0; 3]]);
        world.remove(gone).unwrap();
        restore_greatest_numbers(world, &[], &[]);
    }

    fn the_greatest_numbers_side_by_side_are_refused_or_are_safe_to_run<S>() {
        let floor = floor();
        world!(world);
        fill(world, &floor);
        restore_greatest_numbers(world, &[Level::load(&floor).unwrap()], &[model(&ARM), model(&STOOL)]);
    }

    fn a_normal_that_is_too_long_to_square_is_refused<S>() {
        let floor = floor();
        world!(world);
        attach(world, &floor);
        world.character([0.0, 0.01, 0.0]);
        world.tick();
        let saved = world.snapshot();
        // After the counts, the level and the mover's bits comes the set of its words that are not zero. Those
        // are its height, two of its size, and then its ground: a handle, and a normal in Q2.14.
        let (present, normal, [ground, wall, ceiling]) = (BODY + 20, BODY + 40, [3 << 12, 3 << 15, 3 << 18]);
        let set = u32::from_le_bytes(saved[present..present + 4].try_into().unwrap());
        assert_eq!((set & (ground | wall | ceiling), &saved[normal..normal + 4]), (ground, &[0, 0, 0, 0x40][..]));
        for contact in [ground, wall, ceiling] {
            for (part, expected) in [(-11_585_i16, Ok(())), (i16::MIN, Err(Error::Damaged))] {
                let mut changed = saved.clone();
                changed[present..present + 4].copy_from_slice(&(set ^ ground ^ contact).to_le_bytes());
                changed[normal..normal + 4].copy_from_slice(&[part, part].map(i16::to_le_bytes).concat());
                reseal(&mut changed);
                assert_eq!(world.restore(&changed, &[Level::load(&floor).unwrap()], &[]), expected);
                world.tick();
            }
        }
    }

    fn any_number_in_a_snapshot_is_refused_or_is_safe_to_run<S>() {
        let floor = floor();
        world!(world);
        fill(world, &floor);
        let (levels, models) = ([Level::load(&floor).unwrap()], [model(&ARM), model(&STOOL)]);
        let (saved, hash, mut refused) = (world.snapshot(), world.hash(), 0);
        for at in (BODY..saved.len()).step_by(2) {
            for half in [0, 1, 3, 0x1b, 0x84, 0x3e00, 0x7fff, 0x8000, 0xffff_u16] {
                let mut damaged = saved.clone();
                damaged[at..at + 2].copy_from_slice(&half.to_le_bytes());
                reseal(&mut damaged);
                if world.restore(&damaged, &levels, &models).is_err() {
                    assert_eq!(world.hash(), hash);
                    refused += 1;
                    continue;
                }
                world.tick();
                world.ray_all(&ray([0.0, 5.0, 0.0], [0.1, -1.0, 0.0], 9.0), &Filter::ALL, &mut []).unwrap();
                world.restore(&saved, &levels, &models).unwrap();
            }
        }
        assert!((500..2000).contains(&refused), "{refused}");
    }
}
