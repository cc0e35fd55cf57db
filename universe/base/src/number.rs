//! One argument type for all of Rust's numbers.

/// Any of Rust's numbers, or a reference to one.
///
/// Sizes, places and angles take it, so `20` and `radius * 0.5` both fit.
///
/// ```
/// use universe::prelude::*;
///
/// fn half(n: impl Number) -> f64 {
///     n.to_f64() / 2.0
/// }
///
/// assert_eq!(half(3), half(3.0));
/// ```
#[diagnostic::on_unimplemented(
    message = "this argument must be a number, but it is a `{Self}`",
    label = "not a number",
    note = "write a number such as `20` or `2.5`, and check the order of the arguments"
)]
pub trait Number: Copy + Sealed {
    /// The nearest `f64`.
    ///
    /// ```
    /// # use universe::prelude::*;
    /// assert_eq!(7_usize.to_f64(), 7.0);
    /// ```
    fn to_f64(self) -> f64;
}

#[diagnostic::on_unimplemented(message = "this argument must be a number, but it is a `{Self}`")]
pub trait Sealed {}

macro_rules! numbers {
    ($($primitive:ty)*) => {$(
        impl Sealed for $primitive {}

        #[diagnostic::do_not_recommend]
        impl Number for $primitive {
            #[inline]
            fn to_f64(self) -> f64 {
                self as f64
            }
        }
    )*};
}

numbers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);

impl<N: Number> Sealed for &N {}

#[diagnostic::do_not_recommend]
impl<N: Number> Number for &N {
    #[inline]
    fn to_f64(self) -> f64 {
        (*self).to_f64()
    }
}
