//! Why a fit can fail.

use noisy_newton_observer::{Declined, ModelError};

/// A fit has no result. Where one stimulus is the cause, `row` is the first trial that shows it.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum FitError {
    #[error(transparent)]
    Model(#[from] ModelError),
    #[error("there are no answered trials to fit")]
    NoTrials,
    #[error("the model cannot score this trial: {reason}")]
    Declined { row: usize, reason: Declined },
    #[error("the model gives this trial's answer no chance at all; let it lapse")]
    Impossible { row: usize },
    #[error(
        "that is {count} free parameters, and the limit for one fit is {limit}; fit fewer people or groups at once"
    )]
    TooManyParameters { count: usize, limit: usize },
    #[error("interrupted")]
    Interrupted,
    #[error("the optimiser failed: {0}")]
    Optimiser(String),
}

impl FitError {
    /// The trial at fault, if one is.
    pub fn row(&self) -> Option<usize> {
        match self {
            Self::Declined { row, .. } | Self::Impossible { row } => Some(*row),
            _ => None,
        }
    }
}
