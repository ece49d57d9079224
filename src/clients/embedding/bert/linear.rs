//! A dense layer, whose weights are laid out in the order in which they are multiplied.

use fearless_simd::{Level, dispatch, f32x16, i32x16, prelude::*};

use super::dot::{Words, dots};
use super::quantised::{BLOCK, Quantised, load};

/// Outputs that are computed side by side.
pub const PANEL: usize = 16;
/// The sums of this many rows fill AVX2's registers.
const MOST_ROWS: usize = 6;

/// One block of the weights of each output in a panel.
struct Weights {
    words: Words,
    scales: [f32; PANEL],
}

pub struct Linear {
    weights: Vec<Weights>,
    bias: Vec<f32>,
}

impl Linear {
    /// `weights` has a row for each output.
    pub fn new(level: Level, weights: &[f32], bias: Vec<f32>) -> Self {
        let width = weights.len() / bias.len();
        let mut packed = Vec::with_capacity(weights.len() / (PANEL * BLOCK));
        for panel in weights.chunks(PANEL * width) {
            let panel = Quantised::new(level, panel, width);
            packed.extend((0..width / BLOCK).map(|nth| panel.blocks(nth)).map(|blocks| Weights {
                words: Words::new(blocks),
                scales: std::array::from_fn(|row| blocks[row].scale),
            }));
        }
        Self { weights: packed, bias }
    }

    /// Each row of the output depends on that row of the input alone.
    pub fn apply(&self, level: Level, input: &Quantised, output: &mut [f32]) {
        let width = self.bias.len();
        let tiles = input.rows.div_ceil(MOST_ROWS);
        dispatch!(level, simd => {
            for (panel, weights) in self.weights.chunks(self.weights.len() / (width / PANEL)).enumerate() {
                let bias = load(simd, &self.bias, panel * PANEL);
                let mut first = 0;
                for tile in 0..tiles {
                    // Even shares, since a tile of few rows is slow.
                    let rows = input.rows / tiles + usize::from(tile < input.rows % tiles);
                    let output = &mut output[first * width + panel * PANEL..];
                    let tile = Tile { simd, weights, bias, input, first, output, width };
                    match rows {
                        1 => tile.multiply::<1>(),
                        2 => tile.multiply::<2>(),
                        3 => tile.multiply::<3>(),
                        4 => tile.multiply::<4>(),
                        5 => tile.multiply::<5>(),
                        _ => tile.multiply::<MOST_ROWS>(),
                    }
                    first += rows;
                }
            }
        });
    }
}

/// One panel's outputs for a few rows, from `first` on.
struct Tile<'a, S: Simd> {
    simd: S,
    weights: &'a [Weights],
    bias: f32x16<S>,
    input: &'a Quantised,
    first: usize,
    output: &'a mut [f32],
    width: usize,
}

impl<S: Simd> Tile<'_, S> {
    #[inline(always)]
    fn multiply<const ROWS: usize>(self) {
        let simd = self.simd;
        let mut totals = [self.bias; ROWS];
        for (nth, weights) in self.weights.iter().enumerate() {
            let blocks = &self.input.blocks(nth)[self.first..].as_chunks::<ROWS>().0[0];
            let dots = dots(simd, &weights.words, blocks);
            for row in 0..ROWS {
                let scales = f32x16::simd_from(simd, weights.scales) * blocks[row].scale;
                totals[row] =
                    f32x16::float_from(i32x16::load_array(simd, dots[row])).mul_add(scales, totals[row]);
            }
        }
        for (row, total) in totals.iter().enumerate() {
            total.store_slice(&mut self.output[row * self.width..][..PANEL]);
        }
    }
}
