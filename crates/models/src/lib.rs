//! The list of models, and their variants.

mod variant;

use noisy_newton_baselines::{DirectPerception, Heuristic};
use noisy_newton_inference::NoisyNewton;
use noisy_newton_observer::{Model, Task};
pub use variant::{VariantError, parse, parse_list};

/// Every model, as published. A new model needs one line here and nothing else.
pub fn all() -> Vec<Model> {
    vec![Model::new(NoisyNewton), Model::new(DirectPerception), Model::new(Heuristic)]
}

/// The models that can do `task`.
pub fn for_task(task: Task) -> Vec<Model> {
    all().into_iter().filter(|model| model.describe(task).tasks.contains(&task)).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_model_keeps_the_observer_contract() {
        for model in super::all() {
            assert_eq!(noisy_newton_observer::check(&model), Ok(()));
        }
    }
}
