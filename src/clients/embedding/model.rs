//! The two models, each held to one revision of its files.

use anyhow::Result;

use super::tokenizer::Tokenizer;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Model {
    English,
    Multilingual,
}

pub(super) struct Source {
    pub name: &'static str,
    pub revision: &'static str,
    /// The model was trained on no more.
    pub most_tokens: usize,
    /// See [`super::hub`].
    pub has_hub: bool,
    pub tokenizer: fn(json: &[u8], most_tokens: usize) -> Result<Tokenizer>,
    /// The configuration, the tokenizer and the weights.
    pub files: [ModelFile; 3],
}

pub(super) struct ModelFile {
    pub name: &'static str,
    pub bytes: u64,
    pub sha256: &'static str,
}

impl Model {
    pub fn name(self) -> &'static str {
        self.source().name
    }

    pub(super) fn source(self) -> &'static Source {
        match self {
            Self::English => &ENGLISH,
            Self::Multilingual => &MULTILINGUAL,
        }
    }
}

const ENGLISH: Source = Source {
    name: "all-MiniLM-L6-v2",
    revision: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    most_tokens: 256,
    has_hub: false,
    tokenizer: Tokenizer::word_piece,
    files: [
        ModelFile {
            name: "config.json",
            bytes: 612,
            sha256: "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
        },
        ModelFile {
            name: "tokenizer.json",
            bytes: 466_247,
            sha256: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
        },
        ModelFile {
            name: "model.safetensors",
            bytes: 90_868_376,
            sha256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
        },
    ],
};

const MULTILINGUAL: Source = Source {
    name: "paraphrase-multilingual-MiniLM-L12-v2",
    revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    most_tokens: 128,
    has_hub: true,
    tokenizer: Tokenizer::unigram,
    files: [
        ModelFile {
            name: "config.json",
            bytes: 645,
            sha256: "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
        },
        ModelFile {
            name: "tokenizer.json",
            bytes: 9_081_518,
            sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        },
        ModelFile {
            name: "model.safetensors",
            bytes: 470_641_600,
            sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        },
    ],
};
