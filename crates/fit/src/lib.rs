//! Maximum likelihood, AIC and psychometric curves for any observer.

mod block;
pub mod bootstrap;
pub mod criteria;
mod data;
mod error;
mod estimate;
mod least_squares;
mod likelihood;
mod optimise;
mod problem;
pub mod psychometric;
mod search;
pub mod selection;
pub mod stats;
mod tally;
mod uncertainty;

pub use data::{Dataset, Responses, Scored};
pub use error::FitError;
pub use estimate::{Estimate, Fit, Standing};
pub use least_squares::least_squares;
pub use likelihood::ratings::{RatingScale, Ratings};
pub use likelihood::with_lapse;
pub use problem::{ALL_PARAMETERS, Problem};
pub use tally::Tally;
