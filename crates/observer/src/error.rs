//! What can go wrong in setting up or running a model.

use crate::Task;

/// A model could not be set up or run as asked.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ModelError {
    #[error("{model} is not a model of the {task} task")]
    UnsupportedTask { model: String, task: Task },
    #[error("{model} has no parameter or option named '{name}'; it has {}", known.join(", "))]
    UnknownName { model: String, name: String, known: Vec<String> },
    #[error("{name} must be {}, but is '{value}'", options.join(" or "))]
    UnknownOption { name: String, value: String, options: Vec<String> },
    #[error("{name} must be a number, but is '{value}'")]
    NotANumber { name: String, value: String },
    #[error("{name} must be from {lo} to {hi}, but is {value}")]
    OutOfRange { name: String, value: f64, lo: f64, hi: f64 },
    #[error("the bounds of {name} must rise, but are {lo} to {hi}")]
    EmptyBounds { name: String, lo: f64, hi: f64 },
    #[error("{0}")]
    Failed(String),
}

impl ModelError {
    /// Reports an error from inside a model.
    pub fn failed(cause: impl std::fmt::Display) -> Self {
        Self::Failed(cause.to_string())
    }
}
