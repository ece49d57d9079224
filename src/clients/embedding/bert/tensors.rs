//! Reads a safetensors file a piece at a time. Its own crate would need the whole of it in memory.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::ops::Range;

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use serde::Deserialize;

pub struct Tensors {
    file: Mutex<File>,
    entries: HashMap<String, Entry>,
    /// Where the header ends.
    start: u64,
}

/// The header's `__metadata__` has none of these.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Entry {
    dtype: String,
    data_offsets: [u64; 2],
}

impl Tensors {
    pub fn new(mut file: File) -> Result<Self> {
        let mut length = [0; 8];
        file.rewind()?;
        file.read_exact(&mut length)?;
        let mut header = Vec::new();
        let start = 8 + (&file).take(u64::from_le_bytes(length)).read_to_end(&mut header)? as u64;
        Ok(Self { file: Mutex::new(file), entries: serde_json::from_slice(&header)?, start })
    }

    /// Some rows of a tensor of 32-bit floats.
    pub fn read(&self, name: &str, rows: Range<usize>, width: usize) -> Result<Vec<f32>> {
        let entry = self.entries.get(name).with_context(|| format!("the model has no {name}"))?;
        let offset = |row: usize| entry.data_offsets[0] + (4 * row * width) as u64;
        ensure!(
            entry.dtype == "F32" && offset(rows.end) <= entry.data_offsets[1],
            "{name} has another shape"
        );
        let mut numbers = vec![0.0; rows.len() * width];
        let mut file = self.file.lock();
        file.seek(SeekFrom::Start(self.start + offset(rows.start)))?;
        file.read_exact(bytemuck::cast_slice_mut(&mut numbers))
            .with_context(|| format!("cannot read {name}"))?;
        Ok(numbers)
    }
}
