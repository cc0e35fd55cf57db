//! Arithmetic on 256 bits at once, in one instruction if the processor has AVX2.
//!
//! Both kinds of vector give the same bits, so a picture is the same on every machine.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use bytemuck::{Pod, cast};
use wide::{CmpEq, f32x8, i32x8, u8x16, u16x8, u16x16, u32x8, u64x2};

/// Any processor has these: each is two vectors of 128 bits.
#[derive(Clone, Copy)]
pub(super) struct Portable(i32x8);

/// Only [`with_widest_vectors`] may name this, because it asks the processor first.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy)]
pub(super) struct Avx2(__m256i);

/// Makes `name`, which calls `generic` with the widest vectors that the processor has. All that
/// `generic` does with them must be `#[inline(always)]`, or it is compiled without AVX2.
macro_rules! with_widest_vectors {
    ($(#[$doc:meta])* $visibility:vis fn $name:ident = $generic:ident($($argument:ident: $type:ty),*)) => {
        $(#[$doc])*
        $visibility fn $name($($argument: $type),*) {
            #[cfg(target_arch = "x86_64")]
            if $crate::raster::vector::has_avx2() {
                #[target_feature(enable = "avx2")]
                fn with_avx2($($argument: $type),*) {
                    $generic::<$crate::raster::vector::Avx2>($($argument),*)
                }
                // SAFETY: the processor has AVX2.
                #[expect(unsafe_code)]
                return unsafe { with_avx2($($argument),*) };
            }
            #[inline(never)]
            fn portable($($argument: $type),*) {
                $generic::<$crate::raster::vector::Portable>($($argument),*)
            }
            portable($($argument),*)
        }
    };
}
pub(super) use with_widest_vectors;

#[cfg(test)]
thread_local!(pub(super) static IS_PORTABLE: std::cell::Cell<bool> = false.into());

#[cfg(target_arch = "x86_64")]
#[inline]
pub(super) fn has_avx2() -> bool {
    #[cfg(test)]
    if IS_PORTABLE.get() {
        return false;
    }
    is_x86_feature_detected!("avx2")
}

/// Each line gives a method, and then how to do it on any processor and with AVX2.
macro_rules! operations {
    ($($(#[$doc:meta])* $name:ident($a:ident $(, $b:ident)?: $lanes:ty) = $portable:expr, $avx2:expr;)*) => {
        /// Eight numbers of 32 bits, or sixteen of 16. A method's name says how it reads them.
        pub(super) trait Vector: Copy {
            fn new(bits: impl Pod) -> Self;
            fn bits<T: Pod>(self) -> T;
            fn all(word: u32) -> Self;

            #[inline(always)]
            fn all_f32(number: f32) -> Self {
                Self::all(number.to_bits())
            }

            /// Each of eight bytes, in both halves of a word.
            fn spread(bytes: u64) -> Self;
            fn is_zero(self) -> bool;
            fn shift_up_u32(self, bits: i32) -> Self;
            fn shift_down_u32(self, bits: i32) -> Self;

            $($(#[$doc])* fn $name(self $(, $b: Self)?) -> Self;)*
        }

        impl Vector for Portable {
            operations!(bits);

            #[inline(always)]
            fn all(word: u32) -> Self {
                // The sum keeps the compiler from taking the vector apart.
                Self(i32x8::splat(word as i32) + i32x8::ZERO)
            }

            #[inline(always)]
            fn spread(bytes: u64) -> Self {
                let bytes: u8x16 = cast([bytes, 0]);
                let twice = u8x16::unpack_low(bytes, bytes);
                Self::new([u8x16::unpack_low(twice, u8x16::ZERO), u8x16::unpack_high(twice, u8x16::ZERO)])
            }

            #[inline(always)]
            fn is_zero(self) -> bool {
                self.0.cmp_eq(i32x8::ZERO).all()
            }

            #[inline(always)]
            fn shift_up_u32(self, bits: i32) -> Self {
                Self::new(self.bits::<u32x8>() << bits)
            }

            #[inline(always)]
            fn shift_down_u32(self, bits: i32) -> Self {
                Self::new(self.bits::<u32x8>() >> bits)
            }

            $(#[inline(always)]
            fn $name(self $(, $b: Self)?) -> Self {
                let $a: $lanes = self.bits();
                $(let $b: $lanes = $b.bits();)?
                Self::new($portable)
            })*
        }

        // SAFETY: no `Avx2` is made unless the processor has AVX2.
        #[cfg(target_arch = "x86_64")]
        #[expect(unsafe_code)]
        impl Vector for Avx2 {
            operations!(bits);

            #[inline(always)]
            fn all(word: u32) -> Self {
                Self(unsafe { _mm256_set1_epi32(word as i32) })
            }

            #[inline(always)]
            fn spread(bytes: u64) -> Self {
                const ORDER: [[i8; 4]; 8] = [
                    [0, -1, 0, -1], [1, -1, 1, -1], [2, -1, 2, -1], [3, -1, 3, -1],
                    [4, -1, 4, -1], [5, -1, 5, -1], [6, -1, 6, -1], [7, -1, 7, -1],
                ];
                Self::new(unsafe { _mm256_shuffle_epi8(_mm256_set1_epi64x(bytes as i64), cast(ORDER)) })
            }

            #[inline(always)]
            fn is_zero(self) -> bool {
                unsafe { _mm256_testz_si256(self.0, self.0) == 1 }
            }

            #[inline(always)]
            fn shift_up_u32(self, bits: i32) -> Self {
                Self::new(unsafe { _mm256_sll_epi32(self.bits(), _mm_cvtsi32_si128(bits)) })
            }

            #[inline(always)]
            fn shift_down_u32(self, bits: i32) -> Self {
                Self::new(unsafe { _mm256_srl_epi32(self.bits(), _mm_cvtsi32_si128(bits)) })
            }

            $(#[inline(always)]
            fn $name(self $(, $b: Self)?) -> Self {
                let $a = self.bits();
                $(let $b = $b.bits();)?
                Self::new(unsafe { $avx2 })
            })*
        }
    };
    (bits) => {
        #[inline(always)]
        fn new(bits: impl Pod) -> Self {
            Self(cast(bits))
        }

        #[inline(always)]
        fn bits<T: Pod>(self) -> T {
            cast(self.0)
        }
    };
}

operations! {
    and(a, b: i32x8) = a & b, _mm256_and_si256(a, b);
    or(a, b: i32x8) = a | b, _mm256_or_si256(a, b);
    xor(a, b: i32x8) = a ^ b, _mm256_xor_si256(a, b);

    add_f32(a, b: f32x8) = a + b, _mm256_add_ps(a, b);
    sub_f32(a, b: f32x8) = a - b, _mm256_sub_ps(a, b);
    mul_f32(a, b: f32x8) = a * b, _mm256_mul_ps(a, b);
    div_f32(a, b: f32x8) = a / b, _mm256_div_ps(a, b);
    min_f32(a, b: f32x8) = a.fast_min(b), _mm256_min_ps(a, b);
    max_f32(a, b: f32x8) = a.fast_max(b), _mm256_max_ps(a, b);

    add_i32(a, b: i32x8) = a + b, _mm256_add_epi32(a, b);
    sub_i32(a, b: i32x8) = a - b, _mm256_sub_epi32(a, b);
    min_i32(a, b: i32x8) = a.min(b), _mm256_min_epi32(a, b);
    abs_i32(a: i32x8) = a.abs(), _mm256_abs_epi32(a);
    max_i32(a, b: i32x8) = a.max(b), _mm256_max_epi32(a, b);
    mul_i32(a, b: i32x8) = a * b, _mm256_mullo_epi32(a, b);
    /// The first four words of each, in turns.
    zip_first_u32(a, b: [[u32; 4]; 2]) = zip(a[0], b[0]),
        _mm256_permute2x128_si256::<0x20>(_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
    zip_last_u32(a, b: [[u32; 4]; 2]) = zip(a[1], b[1]),
        _mm256_permute2x128_si256::<0x31>(_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b));
    word_up_u64(a: [u64x2; 2]) = [a[0] << 32_u32, a[1] << 32_u32], _mm256_slli_epi64::<32>(a);
    word_down_u64(a: [u64x2; 2]) = [a[0] >> 32_u32, a[1] >> 32_u32], _mm256_srli_epi64::<32>(a);

    add_u16(a, b: u16x16) = a + b, _mm256_add_epi16(a, b);
    sub_u16(a, b: u16x16) = a - b, _mm256_sub_epi16(a, b);
    mul_u16(a, b: u16x16) = a * b, _mm256_mullo_epi16(a, b);
    byte_down_u16(a: u16x16) = a >> 8, _mm256_srli_epi16::<8>(a);
    /// Rounds to the nearest, once 128 has been added.
    div_255_u16(a: [u16x8; 2]) = [div_255(a[0]), div_255(a[1])],
        _mm256_mulhi_epu16(a, _mm256_set1_epi16(257));
}

#[inline(always)]
fn div_255(numbers: u16x8) -> u16x8 {
    // The two are equal, but only x86 has an instruction for the first.
    match cfg!(target_arch = "x86_64") {
        true => numbers.mul_keep_high(u16x8::splat(257)),
        false => (numbers + (numbers >> 8)) >> 8,
    }
}

#[inline(always)]
fn zip(a: [u32; 4], b: [u32; 4]) -> [u32; 8] {
    [a[0], b[0], a[1], b[1], a[2], b[2], a[3], b[3]]
}
