//! The list of models, and their variants.

mod model_file;
mod presets;
mod variant;

use noisy_newton_baselines::{
    DirectPerception, GradedHeuristic, Hebbian, Heuristic, Logistic, WeightedAveraging,
};
use noisy_newton_inference::{Exemplar, Impressions, NoisyNewton};
use noisy_newton_observer::{InFrame, Model, Task};
pub use presets::{PRESETS, published, with_preset};
pub use variant::{VariantError, parse, parse_list, parse_list_with};

/// Every model, and whether a comparison includes it by default. A new model needs one line here
/// and nothing else. Those left out are close relatives of others, with which they would share weight.
fn list() -> Vec<(Model, bool)> {
    vec![
        (Model::new(InFrame(NoisyNewton)), true),
        (Model::new(InFrame(DirectPerception)), true),
        (Model::new(InFrame(Heuristic)), true),
        (Model::new(InFrame(GradedHeuristic)), false),
        (Model::new(InFrame(WeightedAveraging)), true),
        (Model::new(InFrame(Hebbian)), true),
        (Model::new(InFrame(Logistic)), true),
        (Model::new(InFrame(Exemplar)), false),
        (Model::new(InFrame(Impressions)), false),
    ]
}

/// Every model, as published.
pub fn all() -> Vec<Model> {
    list().into_iter().map(|(model, _)| model).collect()
}

/// The models that can do `task`.
pub fn for_task(task: Task) -> Vec<Model> {
    all().into_iter().filter(|model| model.describe(task).tasks.contains(&task)).collect()
}

/// The models that are compared by default. If the background moves, each comes in both frames.
pub fn rivals(task: Task, background_moves: bool) -> Vec<Model> {
    let usual = list()
        .into_iter()
        .filter(|(model, usual)| *usual && model.describe(task).tasks.contains(&task));
    let frames = |(model, _): (Model, bool)| {
        let relative = model.clone().with("frame", "relative");
        [Some(model), background_moves.then(|| relative.clone().labelled(relative.to_string()))]
    };
    usual.flat_map(frames).flatten().collect()
}

/// Whether a model predicts anything before it is fitted, which plain regression does not.
pub fn is_theory(model: &Model, task: Task) -> bool {
    model.describe(task).name != Model::new(Logistic).label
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
