//! Why a reproduction can fail.

use noisy_newton_fit::FitError;
use noisy_newton_inference::Unresolved;
use noisy_newton_models::VariantError;
use noisy_newton_observer::ModelError;
use noisy_newton_perception::InvalidValue;
use noisy_newton_plot::PlotError;
use noisy_newton_study::StudyError;
use noisy_newton_tables::TableError;

/// A reproduction has no result.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ReproduceError {
    #[error("--only: nothing is called '{id}'; give a paper, a figure such as sanborn-2013/figure-05, or one of {}", parts.join(", "))]
    UnknownPart { id: String, parts: Vec<&'static str> },
    #[error("the ledger and the published values disagree about '{0}'")]
    Ledger(String),
    #[error("the saved results are stale; run `cargo xtask reproduce`:\n  {}", .0.join("\n  "))]
    Stale(Vec<String>),
    #[error(transparent)]
    Study(#[from] StudyError),
    #[error(transparent)]
    Table(#[from] TableError),
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error(transparent)]
    Modal(#[from] noisy_newton_modal::ModalError),
    #[error(transparent)]
    Variant(#[from] VariantError),
    #[error(transparent)]
    Fit(#[from] FitError),
    #[error(transparent)]
    Belief(#[from] InvalidValue),
    #[error(transparent)]
    Integral(#[from] Unresolved),
    #[error(transparent)]
    Plot(#[from] PlotError),
}

pub(crate) type Result<T> = std::result::Result<T, ReproduceError>;
