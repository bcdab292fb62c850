use std::fmt::Display;

pub(crate) type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the tokenizer cannot be used: {0}")]
    Tokenizer(String),
    /// The file is damaged, or the model is of a kind that cannot be run.
    #[error("the model cannot be loaded: {0}")]
    Model(String),
    #[error("the model failed: {0}")]
    Run(String),
}

impl Error {
    pub(crate) fn tokenizer(cause: impl Display) -> Self {
        Self::Tokenizer(cause.to_string())
    }

    pub(crate) fn model(cause: impl Display) -> Self {
        Self::Model(cause.to_string())
    }

    pub(crate) fn run(cause: impl Display) -> Self {
        Self::Run(cause.to_string())
    }
}
