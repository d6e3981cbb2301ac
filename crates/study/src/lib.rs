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
mod session;
mod simulate;
mod trials;

pub use compare::compare;
pub use design::Design;
pub use error::StudyError;
pub use fitting::fit;
pub use predict::{predict, probabilities};
pub use psychometric::{Axis, CurveOptions, psychometric};
pub use session::{Monitor, Session, Silent};
pub use simulate::{SIMULATED_FROM, simulate};
pub use trials::Trials;
