//! What every test program of the runtime shares.

/// Makes tests of generic functions, which run in `f32` and in fixed point. It takes either the
/// functions themselves or, once in a module, a list of their names.
macro_rules! in_both {
    ($(fn $name:ident<$s:ident>() $body:block)*) => {$(
        #[test]
        fn $name() {
            fn run<$s: jostle::Scalar>() $body
            run::<f32>();
            run::<jostle::Fixed>();
        }
    )*};
    ($($test:ident),* $(,)?) => {
        mod in_f32 {
            $(#[test] fn $test() { super::$test::<f32>() })*
        }
        mod in_fixed {
            $(#[test] fn $test() { super::$test::<jostle::Fixed>() })*
        }
    };
}
