//! Designs, simulated participants and model comparison.
//!
//! Each analysis takes tables and models and returns a table, so the command and the reproduction
//! run the same code. This crate knows no particular model.

mod compare;
pub mod design;
mod error;
mod fitter;
mod fitting;
mod grouping;
mod likelihood;
pub mod planning;
mod population;
mod predict;
mod psychometric;
mod recover;
mod results;
mod saved_fit;
mod session;
mod simulate;
mod stats;
mod trials;

pub use compare::{Comparison, Contest, compare};
pub use design::Design;
pub use error::StudyError;
pub use fitter::Intervals;
pub use fitting::fit;
pub use grouping::Grouping;
pub use likelihood::Likelihood;
pub use population::Population;
pub use predict::{infer, predict, probabilities};
pub use psychometric::{Axis, CurveOptions, curve_differences, psychometric};
pub use recover::Recovery;
pub use results::{RECORD, SIMULATED_FROM};
pub use saved_fit::with_saved_fit;
pub use session::{Monitor, Session, Silent};
pub use simulate::simulate;
pub use stats::{Factors, StatsView, correlate, stats};
pub use trials::{Reading, Trials};
