//! Maximum likelihood, AIC and psychometric curves for any observer.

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
pub mod stats;

pub use data::{Dataset, Responses, Tally};
pub use error::FitError;
pub use estimate::{Estimate, Fit, Standing};
pub use least_squares::least_squares;
pub use likelihood::ratings::{RatingScale, Ratings};
pub use likelihood::with_lapse;
pub use problem::Problem;
