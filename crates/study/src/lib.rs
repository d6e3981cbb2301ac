//! Designs, simulated participants and model comparison.
//!
//! Each analysis takes tables and models and returns a table, so the command and the reproduction
//! run the same code. This crate knows no particular model.

mod compare;
pub mod design;
mod error;
mod fitting;
mod predict;
mod psychometric;
mod saved_fit;
mod session;
mod simulate;
mod stats;
mod trials;

pub use compare::compare;
pub use design::Design;
pub use error::StudyError;
pub use fitting::fit;
pub use predict::{infer, predict, probabilities};
pub use psychometric::{Axis, CurveOptions, psychometric};
pub use saved_fit::with_saved_fit;
pub use session::{Monitor, Session, Silent};
pub use simulate::{SIMULATED_FROM, simulate};
pub use stats::{Factors, StatsView, correlate, stats};
pub use trials::{Reading, Trials};
