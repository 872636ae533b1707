//! Snapshots of a crowd.

use jostle::{Error, Fixed, Scalar, World};
use jostle_cli::crowd::{Crowd, Plan};

use crate::stage::*;

in_both!(a_restored_crowd_runs_on_to_the_same_bits, a_bad_snapshot_is_refused_and_changes_nothing);

fn saved<S: Scalar>(world: &World<'_, S>) -> Vec<u8> {
    let mut bytes = vec![0; world.snapshot_size()];
    let length = world.save(&mut bytes).unwrap();
    bytes[..length].to_vec()
}

fn a_restored_crowd_runs_on_to_the_same_bits<S: Scalar>() {
    let (level, mut world, mut copy) =
        (level(&jostle_cli::demo::scene()), empty_world::<S>(), empty_world::<S>());
    world.attach(level, 0).unwrap();
    let mut crowd = Crowd::new(&mut world, &level, &Plan::default()).unwrap();
    for _ in 0..20 {
        crowd.steer(&mut world).unwrap();
        copy.restore(&saved(&world), &[level], &[]).unwrap();
        for _ in 0..30 {
            assert_eq!((world.step(dt()), copy.step(dt())), (Ok(()), Ok(())));
            assert!(world.events().eq(copy.events()) && saved(&world) == saved(&copy));
        }
    }
}

fn a_bad_snapshot_is_refused_and_changes_nothing<S: Scalar>() {
    let mut walker = Walker::<S>::new(&[floor()], [0.0, 1.0, 0.0]);
    let good = saved(&walker.world);
    walker.coast(5);
    let (world, other) = (&mut walker.world, saved(&empty_world::<f32>()));
    let hash = world.hash();
    assert_eq!(world.save(&mut [0; 64]), Err(Error::TooSmall));
    assert_eq!(world.restore(&good[..good.len() - 1], &[], &[]), Err(Error::CutOff));
    assert_eq!(empty_world::<S>().restore(&good, &[], &[]), Err(Error::MissingBlob));
    assert_eq!(empty_world::<Fixed>().restore(&other, &[], &[]), Err(Error::WrongKind));
    for byte in 0..good.len() {
        let mut bad = good.clone();
        bad[byte] ^= 1 << (byte % 8);
        assert!(world.restore(&bad, &[], &[]).is_err(), "byte {byte}");
    }
    assert_eq!(world.hash(), hash);
}
