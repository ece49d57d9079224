//! Dot products of a few blocks with 16 blocks of weights, in each CPU's own instructions. All give the same
//! integers.
//!
//! Without VNNI, each half of a block is summed in 16 bits, which is far faster than widening every product.
//! Such a sum may wrap on its way, but `quantised` sees to it that its end fits.

use fearless_simd::{i16x32, i32x16, prelude::*, u16x32};

use super::quantised::{Block, WORDS};

/// Each word of 16 blocks of weights, side by side. x86 multiplies an unsigned byte by a signed one, so
/// each byte is kept 128 higher than it is.
#[repr(align(64))]
pub struct Words([[i32; 16]; WORDS]);

impl Words {
    pub fn new(blocks: &[Block]) -> Self {
        let unsigned = |word: i32| word ^ i32::from_le_bytes([128; 4]);
        Self(std::array::from_fn(|word| std::array::from_fn(|nth| unsigned(blocks[nth].words[word]))))
    }
}

#[inline(always)]
pub fn dots<S: Simd, const ROWS: usize>(
    simd: S,
    weights: &Words,
    blocks: &[Block; ROWS],
) -> [[i32; 16]; ROWS] {
    match simd.level() {
        #[cfg(target_arch = "x86_64")]
        fearless_simd::Level::Avx512(cpu) => x86::vnni(cpu, weights, blocks),
        #[cfg(target_arch = "x86_64")]
        fearless_simd::Level::Avx2(cpu) => x86::avx2(cpu, weights, blocks),
        _ => portable(simd, weights, blocks),
    }
}

#[inline(always)]
fn portable<S: Simd, const ROWS: usize>(
    simd: S,
    weights: &Words,
    blocks: &[Block; ROWS],
) -> [[i32; 16]; ROWS] {
    let mut sums = [i16x32::splat(simd, 0); ROWS];
    for (word, weights) in weights.0.iter().enumerate() {
        let weights = i32x16::load_array(simd, *weights).bitcast::<u16x32<S>>();
        let [even, odd] = [weights & 0xff, weights >> 8];
        let (even, odd) = (even.bitcast::<i16x32<S>>() - 128, odd.bitcast::<i16x32<S>>() - 128);
        for row in 0..ROWS {
            let bytes = i32x16::splat(simd, blocks[row].words[word]).bitcast::<i16x32<S>>();
            sums[row] += even * (bytes << 8 >> 8) + odd * (bytes >> 8);
        }
    }
    let mut dots = [[0; 16]; ROWS];
    for row in 0..ROWS {
        dots[row] = *sums[row].pairwise_widening_add();
    }
    dots
}

/// The inner loops are `while`, since `for` is five times slower in a `dev` build.
#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::{cast, cast_ref};

    use crate::clients::embedding::bert::dot::Words;
    use crate::clients::embedding::bert::quantised::{Block, WORDS};

    /// How many words ahead the weights are fetched. A lone message would otherwise wait for memory.
    const AHEAD: usize = 3 * WORDS;

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn vnni<const ROWS: usize>(
            cpu: Avx512,
            weights: &Words,
            blocks: &[Block; ROWS],
        ) -> [[i32; 16]; ROWS] {
            let weights: &[__m512i; WORDS] = cast_ref(&weights.0);
            let mut sums = [_mm512_setzero_si512(); ROWS];
            for row in 0..ROWS {
                sums[row] = _mm512_set1_epi32(blocks[row].start);
            }
            let mut word = 0;
            while word < WORDS {
                _mm_prefetch::<_MM_HINT_T0>(weights.as_ptr().wrapping_add(word + AHEAD).cast());
                let mut row = 0;
                while row < ROWS {
                    let bytes = _mm512_set1_epi32(blocks[row].words[word]);
                    sums[row] = _mm512_dpbusd_epi32(sums[row], weights[word], bytes);
                    row += 1;
                }
                word += 1;
            }
            cast(sums)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn avx2<const ROWS: usize>(
            cpu: Avx2,
            weights: &Words,
            blocks: &[Block; ROWS],
        ) -> [[i32; 16]; ROWS] {
            let weights: &[[__m256i; 2]; WORDS] = cast_ref(&weights.0);
            let mut sums = [[_mm256_setzero_si256(); 2]; ROWS];
            for row in 0..ROWS {
                sums[row] = [_mm256_set1_epi32(blocks[row].half_starts); 2];
            }
            let mut word = 0;
            while word < WORDS {
                _mm_prefetch::<_MM_HINT_T0>(weights.as_ptr().wrapping_add(word + AHEAD).cast());
                let mut row = 0;
                while row < ROWS {
                    let (bytes, sums) = (_mm256_set1_epi32(blocks[row].words[word]), &mut sums[row]);
                    sums[0] = _mm256_add_epi16(sums[0], _mm256_maddubs_epi16(weights[word][0], bytes));
                    sums[1] = _mm256_add_epi16(sums[1], _mm256_maddubs_epi16(weights[word][1], bytes));
                    row += 1;
                }
                word += 1;
            }
            let (mut dots, ones) = ([[0; 16]; ROWS], _mm256_set1_epi16(1));
            for row in 0..ROWS {
                dots[row] =
                    cast([_mm256_madd_epi16(sums[row][0], ones), _mm256_madd_epi16(sums[row][1], ones)]);
            }
            dots
        }
    );
}
