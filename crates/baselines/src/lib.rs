//! The rivals of noisy Newton.

mod direct_perception;
mod heuristic;

pub use direct_perception::DirectPerception;
pub use heuristic::Heuristic;
