//! Instances, triggers, platforms and props in a world, in both number types.

/// A test that calls a generic function once for each number type.
macro_rules! in_both_types {
    ($(fn $name:ident<$s:ident>() $body:block)*) => {$(
        #[test]
        fn $name() {
            fn run<$s: jostle::Scalar>() $body
            run::<f32>();
            run::<jostle::Fixed>();
        }
    )*};
}

/// Makes an empty world, with room for all that these tests add.
macro_rules! world {
    ($name:ident) => {
        let mut memory = Box::new(jostle::Memory::<S, 256, 256, 14, 64>::new());
        let $name = &mut jostle::World::new(&mut *memory);
    };
}

mod alone;
mod bodies;
mod crowd;
mod decals;
mod instances;
mod judge;
mod mix;
mod platforms;
mod queries;
mod snapshots;
mod soak;
mod support;
mod triggers;
