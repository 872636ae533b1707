//! Models without a world, in both number types, judged by geometry and by the f64 oracle.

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

mod blobs;
mod corpus;
mod judge;
mod pairs;
mod rays;
mod skinned;
mod support;
