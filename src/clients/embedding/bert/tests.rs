//! The arithmetic, in each set of instructions that this CPU has, against plain formulas in 64 bits.

use std::collections::BTreeMap;
use std::io::Write;

use fastrand::Rng;
use fearless_simd::Level;
use serde_json::{Map, json};

use super::floats::{HEAD, attend, gelu};
use super::linear::Linear;
use super::quantised::{BLOCK, Block, Quantised};
use super::{Bert, Config};

const WIDTH: usize = 128;
const WIDE: usize = 256;
const LAYERS: usize = 2;
const WORDS: usize = 50;
const MOST_TOKENS: usize = 20;

type Rows = Vec<Vec<f64>>;

/// The first has only the portable kernel, unless the build is for one kind of CPU.
fn levels() -> Vec<Level> {
    match Level::new() {
        #[cfg(target_arch = "x86_64")]
        best @ Level::Avx512(_) => vec![Level::baseline(), Level::Avx2(best.as_avx2().unwrap()), best],
        best => vec![Level::baseline(), best],
    }
}

fn random(rng: &mut Rng, count: usize, size: f32) -> Vec<f32> {
    (0..count).map(|_| (rng.f32() - rng.f32()) * size).collect()
}

fn rows(numbers: &[f32], width: usize) -> Rows {
    numbers.chunks(width).map(|row| row.iter().copied().map(f64::from).collect()).collect()
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

fn assert_near(got: &[f32], wanted: &[f64], tolerance: f64) {
    assert_eq!(got.len(), wanted.len());
    for (nth, (got, wanted)) in got.iter().zip(wanted).enumerate() {
        assert!((f64::from(*got) - wanted).abs() <= tolerance, "number {nth} is {got}, not {wanted}");
    }
}

/// Integrates the normal distribution by the midpoint rule.
fn plain_gelu(x: f64) -> f64 {
    let heights = (0..100).map(|step| (-(x * (f64::from(step) + 0.5) / 100.0).powi(2) / 2.0).exp());
    x * (0.5 + heights.sum::<f64>() * x / 100.0 / std::f64::consts::TAU.sqrt())
}

fn plain_attention([queries, keys, values]: [&Rows; 3]) -> Rows {
    let attend = |query: &[f64], at: usize| {
        let score = |key: &Vec<f64>| dot(&query[at..at + HEAD], &key[at..]) / (HEAD as f64).sqrt();
        let shares: Vec<_> = keys.iter().map(|key| score(key).exp()).collect();
        let mix = |nth| values.iter().zip(&shares).map(|(value, share)| share * value[nth]).sum::<f64>();
        Vec::from_iter((at..at + HEAD).map(|nth: usize| mix(nth) / shares.iter().sum::<f64>()))
    };
    queries
        .iter()
        .map(|query| (0..query.len()).step_by(HEAD).flat_map(|at| attend(query, at)).collect())
        .collect()
}

/// Sixteen rows. Any one against itself or its negative is the worst case for the 16-bit sums.
fn awkward_rows() -> Vec<f32> {
    let mut rng = Rng::with_seed(1);
    let only = |places: &[usize]| Vec::from_iter((0..WIDE).map(|nth| f32::from(places.contains(&nth))));
    let mut outlier = random(&mut rng, WIDE, 0.05);
    outlier[77] = 1.0;
    // After scaling, most of these round up.
    let uneven = Vec::from_iter((0..WIDE).map(|nth| if nth % 64 < 60 { 1.0 } else { 0.73 }));
    let plain = random(&mut rng, WIDE, 1.0);
    let rows =
        [vec![1.0; WIDE], vec![0.0; WIDE], only(&[3]), only(&[3, 35]), only(&[3, 4]), outlier, uneven, plain];
    rows.concat().into_iter().chain(rows.concat().iter().map(|number| -number)).collect()
}

fn restored(level: Level, numbers: &[f32]) -> Rows {
    let quantised = Quantised::new(level, numbers, WIDE);
    let number = |block: &Block, nth: usize| {
        f64::from(block.words[nth % 32].to_le_bytes()[nth / 32] as i8) * f64::from(block.scale)
    };
    let row = |row| (0..WIDE).map(|nth| number(&quantised.blocks(nth / BLOCK)[row], nth % BLOCK)).collect();
    (0..quantised.rows).map(row).collect()
}

#[test]
fn rounding_stays_close() {
    for level in levels() {
        assert_near(&awkward_rows(), &restored(level, &awkward_rows()).concat(), 0.023);
    }
}

#[test]
fn no_sum_overflows_in_any_kernel_or_size_of_tile() {
    let numbers = awkward_rows();
    for level in levels() {
        let (linear, exact) = (Linear::new(level, &numbers, vec![0.5; 16]), restored(level, &numbers));
        let wanted: Vec<_> = exact.iter().flat_map(|row| exact.iter().map(|it| dot(row, it) + 0.5)).collect();
        for rows in [1, 2, 3, 4, 5, 6, 16] {
            let mut output = vec![0.0; rows * 16];
            linear.apply(level, &Quantised::new(level, &numbers[..rows * WIDE], WIDE), &mut output);
            assert_near(&output, &wanted[..rows * 16], 1e-4);
        }
    }
}

#[test]
fn gelu_follows_its_definition() {
    let inputs: Vec<_> = (-320..320).map(|step| step as f32 / 16.0).collect();
    for level in levels() {
        let mut outputs = inputs.clone();
        gelu(level, &mut outputs);
        assert_near(&outputs, &Vec::from_iter(inputs.iter().map(|x| plain_gelu(f64::from(*x)))), 3e-4);
    }
}

#[test]
fn attention_follows_its_definition_for_any_length_and_sharpness() {
    let width = 2 * HEAD;
    for (tokens, size) in [(1, 1.0), (7, 1.0), (16, 3.0), (35, 3.0), (5, 20.0)] {
        let input = random(&mut Rng::with_seed(2), tokens * 3 * width, size);
        let part = |nth| rows(&input, width).into_iter().skip(nth).step_by(3).collect();
        let wanted = plain_attention([&part(0), &part(1), &part(2)]).concat();
        for level in levels() {
            let mut output = vec![0.0; tokens * width];
            attend(level, &input, &mut output, width);
            assert_near(&output, &wanted, 1e-4 * f64::from(size));
        }
    }
}

/// A small model with random weights.
struct Tiny(BTreeMap<String, Vec<f32>>);

impl Tiny {
    fn new() -> Self {
        let (mut rng, mut tensors) = (Rng::with_seed(3), BTreeMap::new());
        let mut add = |name: String, weights, size, biases| {
            tensors.insert(format!("{name}.weight"), random(&mut rng, weights, size));
            tensors.insert(format!("{name}.bias"), random(&mut rng, biases, 0.3));
        };
        for (name, rows) in [("word", WORDS), ("position", MOST_TOKENS), ("token_type", 2)] {
            add(format!("embeddings.{name}_embeddings"), rows * WIDTH, 1.0, 0);
        }
        add("embeddings.LayerNorm".into(), WIDTH, 2.0, WIDTH);
        for layer in (0..LAYERS).map(|nth| format!("encoder.layer.{nth}")) {
            for name in ["self.query", "self.key", "self.value", "output.dense"] {
                add(format!("{layer}.attention.{name}"), WIDTH * WIDTH, 0.25, WIDTH);
            }
            add(format!("{layer}.attention.output.LayerNorm"), WIDTH, 2.0, WIDTH);
            add(format!("{layer}.intermediate.dense"), WIDE * WIDTH, 0.25, WIDE);
            add(format!("{layer}.output.dense"), WIDTH * WIDE, 0.25, WIDTH);
            add(format!("{layer}.output.LayerNorm"), WIDTH, 2.0, WIDTH);
        }
        Self(tensors)
    }

    fn load(&self) -> anyhow::Result<Bert> {
        let (mut header, mut data) = (Map::new(), Vec::new());
        header.insert("__metadata__".into(), json!({"format": "pt"}));
        for (name, numbers) in &self.0 {
            let offsets = [data.len(), data.len() + 4 * numbers.len()];
            header.insert(name.clone(), json!({"dtype": "F32", "data_offsets": offsets}));
            data.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        }
        let (header, mut file) = (serde_json::to_vec(&header)?, tempfile::tempfile()?);
        file.write_all(&[&(header.len() as u64).to_le_bytes(), &header[..], &data].concat())?;
        let config = Config {
            hidden_size: WIDTH,
            intermediate_size: WIDE,
            num_attention_heads: WIDTH / HEAD,
            num_hidden_layers: LAYERS,
            layer_norm_eps: 1e-12,
        };
        Bert::load(config, file, MOST_TOKENS)
    }

    fn tensor(&self, name: &str, part: &str, width: usize) -> Rows {
        rows(&self.0[&format!("{name}.{part}")], width)
    }

    fn linear(&self, name: &str, input: &Rows) -> Rows {
        let (weights, bias) = (self.tensor(name, "weight", input[0].len()), self.tensor(name, "bias", 1));
        input
            .iter()
            .map(|row| weights.iter().zip(&bias).map(|(it, bias)| dot(row, it) + bias[0]).collect())
            .collect()
    }

    fn norm(&self, name: &str, state: &Rows, change: &Rows) -> Rows {
        let [weight, bias] =
            ["weight", "bias"].map(|part| self.tensor(&format!("{name}.LayerNorm"), part, 1));
        let normalise = |(state, change): (&Vec<f64>, &Vec<f64>)| {
            let mean = state.iter().chain(change).sum::<f64>() / WIDTH as f64;
            let centred: Vec<_> = state.iter().zip(change).map(|(one, other)| one + other - mean).collect();
            let spread = (dot(&centred, &centred) / WIDTH as f64).sqrt();
            (0..WIDTH).map(|nth| centred[nth] / spread * weight[nth][0] + bias[nth][0]).collect()
        };
        state.iter().zip(change).map(normalise).collect()
    }

    fn encode(&self, tokens: &[u32]) -> Vec<f64> {
        let [words, positions, kinds] = ["word", "position", "token_type"]
            .map(|name| self.tensor(&format!("embeddings.{name}_embeddings"), "weight", WIDTH));
        let word = |token: &u32| words[*token as usize].iter().zip(&kinds[0]).map(|(a, b)| a + b).collect();
        let mut state = self.norm("embeddings", &tokens.iter().map(word).collect(), &positions);
        for layer in (0..LAYERS).map(|nth| format!("encoder.layer.{nth}")) {
            let parts = ["query", "key", "value"]
                .map(|it| self.linear(&format!("{layer}.attention.self.{it}"), &state));
            let mixed =
                self.linear(&format!("{layer}.attention.output.dense"), &plain_attention(parts.each_ref()));
            state = self.norm(&format!("{layer}.attention.output"), &state, &mixed);
            if layer.ends_with(&format!(".{}", LAYERS - 1)) {
                let mean =
                    |nth| state.iter().map(|row: &Vec<f64>| row[nth]).sum::<f64>() / tokens.len() as f64;
                state = vec![(0..WIDTH).map(mean).collect()];
            }
            let mut wide = self.linear(&format!("{layer}.intermediate.dense"), &state);
            wide.iter_mut().flatten().for_each(|number| *number = plain_gelu(*number));
            let narrow = self.linear(&format!("{layer}.output.dense"), &wide);
            state = self.norm(&format!("{layer}.output"), &state, &narrow);
        }
        state[0].iter().map(|number| number / dot(&state[0], &state[0]).sqrt()).collect()
    }
}

fn texts() -> Vec<Vec<u32>> {
    let mut rng = Rng::with_seed(4);
    [2, MOST_TOKENS, 7].map(|length| (0..length).map(|_| rng.u32(..WORDS as u32)).collect()).into()
}

#[test]
fn a_model_gives_nearly_the_vectors_of_exact_arithmetic() {
    let tiny = Tiny::new();
    let (mut bert, wanted) = (tiny.load().unwrap(), Vec::from_iter(texts().iter().map(|it| tiny.encode(it))));
    assert!(dot(&wanted[0], &wanted[2]) < 0.9);
    for level in levels() {
        bert.level = level;
        for (got, wanted) in rows(&bert.encode(&texts()).unwrap().concat(), WIDTH).iter().zip(&wanted) {
            assert!((dot(got, wanted) - 1.0).abs() < 0.001, "{} with {level:?}", dot(got, wanted));
        }
    }
}

#[test]
fn a_vector_does_not_depend_on_its_batch() {
    let bert = Tiny::new().load().unwrap();
    let alone: Vec<_> = texts().chunks(1).flat_map(|text| bert.encode(text).unwrap()).collect();
    assert_eq!(bert.encode(&texts()).unwrap(), alone);
    assert_eq!(bert.encode(&texts()[1..]).unwrap(), alone[1..]);
}

#[test]
fn what_a_model_lacks_is_an_error() {
    let mut tiny = Tiny::new();
    assert!(tiny.load().unwrap().encode(&[vec![WORDS as u32]]).is_err());
    tiny.0.remove("encoder.layer.1.output.dense.bias");
    assert_eq!(tiny.load().err().unwrap().to_string(), "the model has no encoder.layer.1.output.dense.bias");
}
