//! The rivals of noisy Newton.

mod direct_perception;
mod hebbian;
mod heuristic;
mod logistic;
mod weighted_averaging;

pub use direct_perception::DirectPerception;
pub use hebbian::Hebbian;
pub use heuristic::{GradedHeuristic, Heuristic};
pub use logistic::Logistic;
pub use weighted_averaging::WeightedAveraging;
