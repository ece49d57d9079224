//! The parts of a layer that stay in floating point: attention, GELU and normalising.

use fearless_simd::{Level, dispatch, f32x16, i32x16, prelude::*};

use super::quantised::{ROUNDER, load};

/// Numbers in an attention head.
pub const HEAD: usize = 32;
/// Highest power first, fitted so that GELU is within 0.0002: (Φ(x) - ½) / x in powers of x², up to |x| = 4.
const NORMAL: [f32; 7] =
    [2.258887e-8, -1.5888606e-6, 4.7764544e-5, -8.121938e-4, 8.763721e-3, -6.4554475e-2, 0.3978703];
/// 2ˣ in powers of x, up to |x| = ½.
const POWER_OF_TWO: [f32; 5] = [9.67087e-3, 5.587624e-2, 0.2402221, 0.6931272, 1.0];

pub struct Norm {
    pub weight: Vec<f32>,
    pub bias: Vec<f32>,
    pub epsilon: f32,
}

impl Norm {
    /// Adds `change` to `state`, and normalises each row.
    pub fn add(&self, level: Level, state: &mut [f32], change: &[f32]) {
        let width = self.weight.len();
        dispatch!(level, simd => {
            for (row, change) in state.chunks_mut(width).zip(change.chunks(width)) {
                let (mut sum, mut squares) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 0.0));
                for (numbers, change) in row.as_chunks_mut().0.iter_mut().zip(change.as_chunks().0) {
                    let x = f32x16::load_array(simd, *numbers) + f32x16::load_array(simd, *change);
                    (sum, squares) = (sum + x, x.mul_add(x, squares));
                    x.store_array(numbers);
                }
                let mean = sum.reduce_sum() / width as f32;
                let variance = (squares.reduce_sum() / width as f32 - mean * mean).max(0.0);
                let scale = 1.0 / (variance + self.epsilon).sqrt();
                let learnt = self.weight.as_chunks().0.iter().zip(self.bias.as_chunks().0);
                for (numbers, (weight, bias)) in row.as_chunks_mut().0.iter_mut().zip(learnt) {
                    let x = f32x16::load_array(simd, *numbers).mul_add(scale, -mean * scale);
                    x.mul_add(*weight, *bias).store_array(numbers);
                }
            }
        });
    }
}

pub fn gelu(level: Level, numbers: &mut [f32]) {
    dispatch!(level, simd => {
        for numbers in numbers.as_chunks_mut().0 {
            let x = f32x16::load_array(simd, *numbers).max(-4.0);
            let within = x.min(4.0);
            (x * polynomial(&NORMAL, within * within).mul_add(within, 0.5)).store_array(numbers);
        }
    });
}

/// Attention among the tokens of one text. Each row of `input` is a token's query, key and value.
pub fn attend(level: Level, input: &[f32], output: &mut [f32], width: usize) {
    let tokens = output.len() / width;
    let groups = tokens.div_ceil(16);
    // One head's keys, turned so that a query meets 16 tokens at once.
    let mut keys = vec![[[0.0; 16]; HEAD]; groups];
    let mut values = vec![[0.0; HEAD]; tokens];
    let mut padding = vec![[0.0; 16]; groups];
    padding.as_flattened_mut()[tokens..].fill(f32::MIN);
    let mut shares = [padding.clone(), padding.clone()];
    dispatch!(level, simd => {
        for head in (0..width).step_by(HEAD) {
            let part = |token: usize, nth: usize| &input[(3 * token + nth) * width + head..][..HEAD];
            for (token, value) in values.iter_mut().enumerate() {
                for (turned, key) in keys[token / 16].iter_mut().zip(part(token, 1)) {
                    turned[token % 16] = *key;
                }
                value.copy_from_slice(part(token, 2));
            }
            // Two queries at a time, so that one's additions need not wait for each other.
            for first in (0..tokens).step_by(2) {
                let pair = [first, (first + 1).min(tokens - 1)];
                let queries = [part(pair[0], 0), part(pair[1], 0)];
                for (group, keys) in keys.iter().enumerate() {
                    let mut scores = [[f32x16::load_array(simd, padding[group]), f32x16::splat(simd, 0.0)]; 2];
                    for (two, keys) in keys.as_chunks::<2>().0.iter().enumerate() {
                        for (scores, query) in scores.iter_mut().zip(queries) {
                            for odd in 0..2 {
                                let key = f32x16::load_array(simd, keys[odd]);
                                scores[odd] = key.mul_add(query[2 * two + odd], scores[odd]);
                            }
                        }
                    }
                    for (shares, [even, odd]) in shares.iter_mut().zip(scores) {
                        (even + odd).store_array(&mut shares[group]);
                    }
                }
                let totals = [exponentiate(simd, &mut shares[0]), exponentiate(simd, &mut shares[1])];
                let mut mixes = [[f32x16::splat(simd, 0.0); 2]; 2];
                let both = shares[0].as_flattened().iter().zip(shares[1].as_flattened());
                for (value, (one, other)) in values.iter().zip(both) {
                    for (mix, share) in mixes.iter_mut().zip([*one, *other]) {
                        for (half, mix) in mix.iter_mut().enumerate() {
                            *mix = load(simd, value, 16 * half).mul_add(share, *mix);
                        }
                    }
                }
                for nth in 0..2 {
                    let output = &mut output[pair[nth] * width + head..][..HEAD];
                    for (output, mix) in output.as_chunks_mut().0.iter_mut().zip(mixes[nth]) {
                        (mix * (1.0 / totals[nth])).store_array(output);
                    }
                }
            }
        }
    });
}

/// The softmax of one query's scores, but for dividing by the total, which is returned.
#[inline(always)]
fn exponentiate<S: Simd>(simd: S, scores: &mut [[f32; 16]]) -> f32 {
    let mut highest = f32x16::splat(simd, f32::MIN);
    for scores in &*scores {
        highest = highest.max(*scores);
    }
    let (highest, mut total) = (highest.reduce_max(), f32x16::splat(simd, 0.0));
    let scale = std::f32::consts::LOG2_E / (HEAD as f32).sqrt();
    for scores in scores {
        // The floor keeps clear of subnormal numbers, which are slow.
        let power = ((f32x16::load_array(simd, *scores) - highest) * scale).max(-60.0);
        let whole = power + ROUNDER;
        let fraction = polynomial(&POWER_OF_TWO, power - (whole - ROUNDER));
        let share: f32x16<S> =
            (fraction.bitcast::<i32x16<S>>() + (whole.bitcast::<i32x16<S>>() << 23)).bitcast();
        share.store_array(scores);
        total += share;
    }
    total.reduce_sum()
}

#[inline(always)]
fn polynomial<S: Simd>(coefficients: &[f32], x: f32x16<S>) -> f32x16<S> {
    let mut sum = f32x16::splat(x.simd, coefficients[0]);
    for coefficient in &coefficients[1..] {
        sum = sum.mul_add(x, *coefficient);
    }
    sum
}
