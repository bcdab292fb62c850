//! The two models that Keepsake chooses between, and what is known of each.

pub struct Known {
    pub repository: &'static str,
    /// The commit whose files have the hashes below.
    pub revision: &'static str,
    pub file: &'static str,
    pub file_sha256: &'static str,
    pub tokenizer_sha256: &'static str,
    pub config_sha256: Option<&'static str>,
    pub megabytes: u32,
    pub width: usize,
    /// Texts in another script than Latin all look alike to it.
    pub latin_only: bool,
    /// Phrases that say nothing. The model puts whatever it understands little of near them, so that all such texts
    /// look alike. Their direction is taken out of each query.
    pub small_talk: &'static [&'static str],
    pub scale: Scale,
}

/// Puts a model's cosines on the scale of the English model's, in which all thresholds are given.
#[derive(Clone, Copy, smart_default::SmartDefault)]
pub struct Scale {
    pub offset: f32,
    #[default(1.0)]
    pub factor: f32,
}

impl Scale {
    pub fn apply(self, cosine: f32) -> f32 {
        self.offset + self.factor * cosine
    }
}

pub static ENGLISH: Known = Known {
    repository: "Xenova/all-MiniLM-L6-v2",
    revision: "751bff37182d3f1213fa05d7196b954e230abad9",
    // The float file. The quantised one is a quarter of the size, but its vectors stray from the model's.
    file: "onnx/model.onnx",
    file_sha256: "759c3cd2b7fe7e93933ad23c4c9181b7396442a2ed746ec7c1d46192c469c46e",
    tokenizer_sha256: "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
    config_sha256: None,
    megabytes: 90,
    width: 384,
    latin_only: true,
    small_talk: &[],
    scale: Scale { offset: 0.0, factor: 1.0 },
};

pub static MULTILINGUAL: Known = Known {
    repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    file: "model.safetensors",
    file_sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    tokenizer_sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    config_sha256: Some("6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"),
    megabytes: 471,
    width: 384,
    latin_only: false,
    small_talk: &["ok", "hmm", "ja", "vale", "d'accord", "хорошо", "tamam", "好的", "はい", "네"],
    // Tuned on the everyday histories of docs/benchmarks.md: its unrelated texts reach higher than the English model's.
    scale: Scale { offset: 0.09, factor: 0.75 },
};

impl Known {
    pub fn with_hash(sha256: &str) -> Option<&'static Self> {
        [&ENGLISH, &MULTILINGUAL].into_iter().find(|known| known.file_sha256 == sha256)
    }

    pub fn is(&self, other: &Self) -> bool {
        self.repository == other.repository
    }
}
