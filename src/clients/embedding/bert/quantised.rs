//! Rounds weights and activations to 8 bits, in blocks that each have a scale of their own.
//!
//! The scale keeps two promises, on which the multiplication's 16-bit sums rely:
//!
//! - Each half of a block has a length of at most 181. By the Cauchy-Schwarz inequality, the dot product
//!   of two halves is then at most 181², which fits.
//! - The two bytes of a pair add up to at most 128, without their signs. So a pair's product with two
//!   unsigned bytes fits too.

use fearless_simd::{Level, dispatch, f32x16, i32x16, prelude::*};

/// Numbers in a block.
pub const BLOCK: usize = 128;
pub const WORDS: usize = BLOCK / 4;
/// Rounding 64 numbers can add 4 to their length, and 1 to a pair.
const MOST_LENGTH: f32 = 176.9;
const MOST_PAIR: f32 = 126.9;
/// Added to a small number, this leaves the nearest integer in the lowest bits.
pub const ROUNDER: f32 = (3 << 22) as f32;

#[cfg_attr(not(target_arch = "x86_64"), expect(dead_code, reason = "only x86 reads the starts"))]
pub struct Block {
    /// Four signed bytes each, one from each quarter of the block. The lower pair is of the first half.
    pub words: [i32; WORDS],
    pub scale: f32,
    /// Minus 128 times the sum of the bytes. A dot product starts here to make up for unsigned weights.
    pub start: i32,
    /// The same for each half, in 16 bits.
    pub half_starts: i32,
}

/// Rows of numbers, with the first block of every row before any second block.
pub struct Quantised {
    blocks: Vec<Block>,
    pub rows: usize,
}

impl Quantised {
    pub fn new(level: Level, numbers: &[f32], width: usize) -> Self {
        let rows = numbers.len() / width;
        let numbers = numbers.as_chunks::<BLOCK>().0;
        let mut blocks = Vec::with_capacity(numbers.len());
        let mut scales = vec![[0.0; 16]; numbers.len().div_ceil(16)];
        let mut inverses = scales.clone();
        dispatch!(level, simd => {
            // Sixteen scales at a time, since square roots and divisions are slow.
            for (group, (scales, inverses)) in numbers.chunks(16).zip(scales.iter_mut().zip(&mut inverses)) {
                let (mut squares, mut pairs) = ([0.0; 16], [0.0; 16]);
                for (nth, block) in group.iter().enumerate() {
                    (squares[nth], pairs[nth]) = measure(simd, block);
                }
                let (squares, pairs) = (f32x16::load_array(simd, squares), f32x16::load_array(simd, pairs));
                let scale = (squares.sqrt() / MOST_LENGTH).max(pairs / MOST_PAIR).max(1e-15);
                (*scales, *inverses) = (*scale, *(1.0 / scale));
            }
            let (scales, inverses) = (scales.as_flattened(), inverses.as_flattened());
            for nth in 0..width / BLOCK {
                for row in 0..rows {
                    let index = row * (width / BLOCK) + nth;
                    blocks.push(round(simd, &numbers[index], scales[index], inverses[index]));
                }
            }
        });
        Self { blocks, rows }
    }

    /// The `nth` block of each row.
    #[inline]
    pub fn blocks(&self, nth: usize) -> &[Block] {
        &self.blocks[nth * self.rows..][..self.rows]
    }
}

/// The 16 numbers from `start` on.
#[inline(always)]
pub fn load<S: Simd>(simd: S, numbers: &[f32], start: usize) -> f32x16<S> {
    f32x16::from_slice(simd, &numbers[start..start + 16])
}

/// The square of the longer half's length, and the size of the largest pair.
#[inline(always)]
fn measure<S: Simd>(simd: S, block: &[f32; BLOCK]) -> (f32, f32) {
    let (mut square, mut pair) = (0.0, f32x16::splat(simd, 0.0));
    for half in block.as_chunks::<{ BLOCK / 2 }>().0 {
        let mut squares = f32x16::splat(simd, 0.0);
        for start in [0, 16] {
            let (first, second) = (load(simd, half, start), load(simd, half, WORDS + start));
            squares = first.mul_add(first, second.mul_add(second, squares));
            pair = pair.max(first.abs() + second.abs());
        }
        square = squares.reduce_sum().max(square);
    }
    (square, pair.reduce_max())
}

#[inline(always)]
fn round<S: Simd>(simd: S, block: &[f32; BLOCK], scale: f32, inverse: f32) -> Block {
    let (mut words, mut sums) = ([0; WORDS], [i32x16::splat(simd, 0); 2]);
    for start in [0, 16] {
        let mut word = i32x16::splat(simd, 0);
        for quarter in 0..4 {
            let rounded = load(simd, block, quarter * WORDS + start).mul_add(inverse, ROUNDER);
            let byte = rounded.bitcast::<i32x16<S>>() - ROUNDER.to_bits() as i32;
            sums[quarter / 2] += byte;
            word |= (byte & 0xff) << (8 * quarter as u32);
        }
        word.store_slice(&mut words[start..start + 16]);
    }
    let (low, high) = (-128 * sums[0].reduce_sum(), -128 * sums[1].reduce_sum());
    Block { words, scale, start: low + high, half_starts: (low & 0xffff) | (high << 16) }
}
