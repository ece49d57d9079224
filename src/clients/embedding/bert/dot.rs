//! Dot products of one block with 16 blocks of weights, in each CPU's own instructions. All give the same
//! integers.
//!
//! x86 multiplies an unsigned byte by a signed one, so weights are kept 128 higher than they are, and a sum
//! starts that much lower. Without VNNI, each half of a block is summed in 16 bits, which is twice as fast
//! as widening every product. Such a sum may wrap on its way, but `quantised` sees to it that its end fits.

use fearless_simd::{Level, i16x32, i32x16, prelude::*, u16x32};

/// Adds 128 to each byte of a word.
pub const UNSIGNED: i32 = 0x8080_8080_u32 as i32;

/// Sixteen running sums: each one of 32 bits with VNNI, and otherwise two of 16.
#[derive(Clone, Copy)]
pub struct Dot<S: Simd>(i32x16<S>);

impl<S: Simd> Dot<S> {
    #[inline(always)]
    pub fn new(simd: S, start: i32) -> Self {
        Self(i32x16::splat(simd, start))
    }

    /// Adds the products of one word of the block with that word of each block of weights.
    #[inline(always)]
    pub fn add(self, simd: S, weights: i32x16<S>, word: i32) -> Self {
        Self(match simd.level() {
            #[cfg(target_arch = "x86_64")]
            Level::Avx512(cpu) => x86::vnni(cpu, self.0.into(), weights.into(), word).simd_into(simd),
            #[cfg(target_arch = "x86_64")]
            Level::Avx2(cpu) => {
                let (sums, weights) = (self.0.split(), weights.split());
                let left = x86::avx2(cpu, sums.0.into(), weights.0.into(), word);
                let right = x86::avx2(cpu, sums.1.into(), weights.1.into(), word);
                simd.combine_i32x8(left.simd_into(simd), right.simd_into(simd))
            }
            _ => {
                let (sums, weights) = (self.0.bitcast::<i16x32<S>>(), weights.bitcast::<u16x32<S>>());
                let bytes = i32x16::splat(simd, word).bitcast::<i16x32<S>>();
                let even = (weights & 0xff).bitcast::<i16x32<S>>() * (bytes << 8 >> 8);
                let odd = (weights >> 8).bitcast::<i16x32<S>>() * (bytes >> 8);
                (sums + even + odd).bitcast()
            }
        })
    }

    #[inline(always)]
    pub fn finish(self, simd: S) -> i32x16<S> {
        if has_vnni(simd) { self.0 } else { self.0.bitcast::<i16x32<S>>().pairwise_widening_add() }
    }
}

/// Where the sums start for a block whose halves add up to these.
#[inline(always)]
pub fn start(simd: impl Simd, halves: [i32; 2]) -> i32 {
    let (low, high) = (-128 * halves[0], -128 * halves[1]);
    if has_vnni(simd) { low + high } else { (low & 0xffff) | (high << 16) }
}

#[inline(always)]
fn has_vnni(simd: impl Simd) -> bool {
    match simd.level() {
        #[cfg(target_arch = "x86_64")]
        Level::Avx512(_) => true,
        _ => false,
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn vnni(cpu: Avx512, sums: __m512i, weights: __m512i, word: i32) -> __m512i {
            _mm512_dpbusd_epi32(sums, weights, _mm512_set1_epi32(word))
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn avx2(cpu: Avx2, sums: __m256i, weights: __m256i, word: i32) -> __m256i {
            _mm256_add_epi16(sums, _mm256_maddubs_epi16(weights, _mm256_set1_epi32(word)))
        }
    );
}
