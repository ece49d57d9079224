//! The multilingual model puts small talk, and any short text that it makes little of, close together. So
//! "hallo" would pass for whichever example says least. Taking that one direction out of every vector parts them.

use super::bert::of_length_one;

/// Texts that say nothing in particular. The model gives their translations much the same vectors.
pub fn texts() -> Vec<String> {
    include_str!("small_talk.txt")
        .split(['|', '\n'])
        .map(str::trim)
        .filter(|it| !it.is_empty())
        .map(Into::into)
        .collect()
}

/// A direction of length one, or none.
#[derive(Debug, Default)]
pub struct Hub(Vec<f32>);

impl Hub {
    pub fn of(vectors: &[Vec<f32>]) -> Self {
        let size = vectors.first().map_or(0, Vec::len);
        Self(of_length_one(&Vec::from_iter((0..size).map(|at| vectors.iter().map(|it| it[at]).sum()))))
    }

    pub fn remove_from(&self, vector: Vec<f32>) -> Vec<f32> {
        if self.0.is_empty() {
            return vector;
        }
        let along: f32 = vector.iter().zip(&self.0).map(|(own, hub)| own * hub).sum();
        of_length_one(&Vec::from_iter(vector.iter().zip(&self.0).map(|(own, hub)| own - along * hub)))
    }
}
