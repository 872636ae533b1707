//! Holds both versions of the slab test to their contract. Each may find boxes that the other passes
//! by, but neither may miss one that the swept box meets.

extern crate std;
use std::vec::Vec;

use super::{COARSE_MAX, FINE_MAX, FineBoxes, Frame, SlabTest, SweptBox, TreeBoxes, slab_scalar};
use crate::math::{Aabb, Arithmetic, Fixed, Point};

/// Aims casts of every size at a corner of one of up to eight boxes.
fn check<S: Arithmetic>() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..100_000 {
        let count = random.usize(1..=8);
        let aimed = round % count;
        let [sizes, reach] = [(); 2].map(|()| Point::ZERO.map(|_| 1 << random.u32(0..29)));
        let mut place = |within: Point| within.map(|size| random.i32(-size..size));
        let all = [(); 8].map(|()| Aabb::between(place(sizes), place(sizes)));
        let whole = all.iter().fold(Aabb::EMPTY, |whole, bounds| whole.union(*bounds));
        let (frame, mut boxes) = (Frame::around(&whole, COARSE_MAX), TreeBoxes::EMPTY);
        let (fine_frame, mut fine) = (Frame::around(&whole, FINE_MAX), FineBoxes::EMPTY);
        for (lane, bounds) in all.iter().enumerate().take(count) {
            boxes.set(lane, frame.encode(bounds, COARSE_MAX));
            fine.set(lane, fine_frame.encode(bounds, FINE_MAX));
        }
        let extent = Point::splat(if round % 3 == 0 { sizes.x >> 6 } else { 0 });
        let aim = if round % 2 == 0 { all[aimed].max + extent } else { all[aimed].min - extent };
        let origin = aim + place(reach);
        let (direction, length) = aim.seen_from::<S>(&origin).normalize();
        let swept = SweptBox::new(origin, direction, extent, length);
        macro_rules! check {
            ($version:ty) => {
                let test = <$version>::new(&swept, length.to_raw());
                let limit = test.limit(length.to_raw().max(1));
                let take_all = |is_by_lane: bool| {
                    let mut entries = test.within(&frame, COARSE_MAX).entries(&boxes, limit);
                    if is_by_lane {
                        entries.order_by_lane(limit);
                    }
                    let mut taken = Vec::new();
                    while entries.has_any(limit) {
                        taken.push(entries.take_nearest(limit).unwrap());
                    }
                    assert_eq!(entries.take_nearest(limit), None);
                    taken
                };
                let mut taken = take_all(false);
                assert!(taken.contains(&aimed), "round {round}");
                taken.sort_unstable();
                assert_eq!(take_all(true), taken, "round {round}");
                let met = test.within(&fine_frame, FINE_MAX).meets(&fine, limit);
                assert!(met >> aimed & 1 == 1, "round {round}");
            };
        }
        check!(slab_scalar::SlabTest);
        check!(SlabTest);
    }
}

#[test]
fn every_version_finds_the_box_that_a_cast_ends_on() {
    check::<f32>();
    check::<Fixed>();
}
