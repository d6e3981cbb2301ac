//! Why an analysis can fail.

use noisy_newton_fit::FitError;
use noisy_newton_observer::ModelError;
use noisy_newton_tables::TableError;

/// An analysis has no result.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum StudyError {
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error("{place}: {model}: {cause}")]
    Fit { place: String, model: String, cause: Box<FitError> },
    #[error("{name}: {problem}")]
    Design { name: String, problem: String },
    #[error("interrupted")]
    Interrupted,
    #[error("{0}")]
    Request(String),
}
