//! Each paper's parameters, by name.

use noisy_newton_inference::NoisyNewton;
use noisy_newton_observer::{InFrame, Model, ModelError, Task};

/// The names of the presets.
pub const PRESETS: [&str; 2] = ["sanborn-2013", "kubricht-2018"];

/// What Kubricht & Lu (2018) change in noisy Newton for their ratings of causality. They do not say
/// what their threshold is a density over; over the observations, nothing would ever look causal.
const KUBRICHT_CAUSALITY: [(&str, &str); 7] = [
    ("gap", "ignored"),
    ("density", "transformed"),
    ("sigma", "972"),
    ("k_v", "0.319"),
    ("k_t", "0.004"),
    ("w", "0.059"),
    ("p_r", "2e-5"),
];

/// `model` with a paper's values for every parameter that it leaves open, except the lapse rate of
/// a model that was published without one. `None` if there is no such preset.
pub fn with_preset(model: &Model, preset: &str, task: Task) -> Option<Result<Model, ModelError>> {
    let mut changes = Vec::new();
    match preset {
        "sanborn-2013" => {}
        "kubricht-2018" => {
            changes.push(("frame", "relative"));
            if task == Task::Causality && model.describe(task).name == "noisy-newton" {
                changes.extend(KUBRICHT_CAUSALITY);
            }
        }
        _ => return None,
    }
    let model = changes
        .into_iter()
        .fold(model.clone(), |model, (name, value)| model.with_default(name, value));
    Some(model.prepare(task, &[], 0).map(|prepared| {
        let published = prepared
            .parameters
            .into_iter()
            .filter(|parameter| parameter.free && parameter.value != 0.0);
        published
            .fold(model, |model, parameter| model.with_default(&parameter.name, parameter.value))
    }))
}

/// Noisy Newton with the 2013 paper's parameters, and only its lapse rate to fit.
pub fn published(task: Task) -> Result<Model, ModelError> {
    let model = Model::new(InFrame(NoisyNewton)).labelled("published");
    with_preset(&model, PRESETS[0], task).unwrap_or(Ok(model))
}
