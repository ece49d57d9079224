//! A BERT encoder, from tokens to one vector for each text.
//!
//! Texts in a batch share the reading of the weights and nothing else, so a text's vector is the same to the
//! last bit whatever it is batched with.

mod dot;
mod floats;
mod linear;
mod quantised;
mod tensors;
#[cfg(test)]
mod tests;

use std::fs::File;

use anyhow::{Result, ensure};
use fearless_simd::Level;
use serde::Deserialize;

use floats::{HEAD, Norm, attend, gelu};
use linear::Linear;
use quantised::{BLOCK, Quantised};
use tensors::Tensors;

/// A model's `config.json`.
#[derive(Deserialize)]
pub struct Config {
    hidden_size: usize,
    intermediate_size: usize,
    num_attention_heads: usize,
    num_hidden_layers: usize,
    layer_norm_eps: f32,
}

pub struct Bert {
    level: Level,
    config: Config,
    /// The words' table is most of a model, so its rows stay in the file until they are needed.
    tensors: Tensors,
    positions: Vec<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

struct Layer {
    query_key_value: Linear,
    mix: Linear,
    mixed_norm: Norm,
    widen: Linear,
    narrow: Linear,
    norm: Norm,
}

impl Bert {
    pub fn load(config: Config, weights: File, most_tokens: usize) -> Result<Self> {
        let (level, tensors) = (Level::new(), Tensors::new(weights)?);
        let (width, wide) = (config.hidden_size, config.intermediate_size);
        let fits = width % BLOCK == 0 && wide % BLOCK == 0 && width == HEAD * config.num_attention_heads;
        ensure!(fits, "the model's layers are of a size that cannot be computed");

        let row = |name: &str, length| tensors.read(name, 0..1, length);
        let norm = |name: &str| -> Result<_> {
            let part = |part| row(&format!("{name}.LayerNorm.{part}"), width);
            Ok(Norm { weight: part("weight")?, bias: part("bias")?, epsilon: config.layer_norm_eps })
        };
        let layer = |nth| -> Result<_> {
            let linear = |names: &[&str], outputs, inputs| -> Result<_> {
                let (mut weights, mut bias) = (Vec::new(), Vec::new());
                for name in names {
                    weights.push(row(&format!("encoder.layer.{nth}.{name}.weight"), outputs * inputs)?);
                    bias.extend(row(&format!("encoder.layer.{nth}.{name}.bias"), outputs)?);
                }
                Ok(Linear::new(level, &weights.concat(), bias))
            };
            let attention = ["attention.self.query", "attention.self.key", "attention.self.value"];
            Ok(Layer {
                query_key_value: linear(&attention, width, width)?,
                mix: linear(&["attention.output.dense"], width, width)?,
                mixed_norm: norm(&format!("encoder.layer.{nth}.attention.output"))?,
                widen: linear(&["intermediate.dense"], wide, width)?,
                narrow: linear(&["output.dense"], width, wide)?,
                norm: norm(&format!("encoder.layer.{nth}.output"))?,
            })
        };
        let layers = (0..config.num_hidden_layers).map(layer).collect::<Result<_>>()?;

        // Every token is of the first type.
        let kind = row("embeddings.token_type_embeddings.weight", width)?;
        let mut positions = tensors.read("embeddings.position_embeddings.weight", 0..most_tokens, width)?;
        positions.iter_mut().zip(kind.iter().cycle()).for_each(|(position, kind)| *position += kind);
        Ok(Self { level, norm: norm("embeddings")?, config, tensors, positions, layers })
    }

    /// A vector of length one for each text, which has from one to `most_tokens` tokens.
    ///
    /// The tokens' states are averaged before the last layer's feed-forward step, and not after it. That saves
    /// a ninth of the work in six layers, and flows are chosen as well.
    pub fn encode(&self, texts: &[Vec<u32>]) -> Result<Vec<Vec<f32>>> {
        let (level, width, wide) = (self.level, self.config.hidden_size, self.config.intermediate_size);
        let (mut state, mut change, mut spans) = (Vec::new(), Vec::new(), Vec::new());
        for text in texts {
            for token in text.iter().map(|token| *token as usize) {
                state.extend(self.tensors.read(
                    "embeddings.word_embeddings.weight",
                    token..token + 1,
                    width,
                )?);
            }
            spans.push(change.len()..state.len());
            change.extend_from_slice(&self.positions[..text.len() * width]);
        }
        self.norm.add(level, &mut state, &change);

        let mut room = vec![0.0; state.len() / width * wide.max(3 * width)];
        for (number, layer) in (1..).zip(&self.layers) {
            layer.query_key_value.apply(level, &Quantised::new(level, &state, width), &mut room);
            for span in &spans {
                attend(level, &room[3 * span.start..3 * span.end], &mut change[span.clone()], width);
            }
            layer.mix.apply(level, &Quantised::new(level, &change, width), &mut change);
            layer.mixed_norm.add(level, &mut state, &change);

            if number == self.layers.len() {
                state = spans.iter().flat_map(|span| mean(&state[span.clone()], width)).collect();
                change.truncate(state.len());
            }
            let widened = &mut room[..state.len() / width * wide];
            layer.widen.apply(level, &Quantised::new(level, &state, width), widened);
            gelu(level, widened);
            layer.narrow.apply(level, &Quantised::new(level, widened, wide), &mut change);
            layer.norm.add(level, &mut state, &change);
        }
        Ok(state.chunks(width).map(of_length_one).collect())
    }
}

fn mean(states: &[f32], width: usize) -> Vec<f32> {
    let (mut mean, share) = (vec![0.0; width], width as f32 / states.len() as f32);
    for state in states.chunks(width) {
        mean.iter_mut().zip(state).for_each(|(mean, number)| *mean += share * number);
    }
    mean
}

pub fn of_length_one(vector: &[f32]) -> Vec<f32> {
    let length = vector.iter().map(|number| number * number).sum::<f32>().sqrt().max(f32::EPSILON);
    vector.iter().map(|number| number / length).collect()
}
