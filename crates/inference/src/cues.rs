//! "Additional Cues": size as evidence about mass, and sound as evidence of a collision.
//!
//! Given the answer, a cue is independent of the motion, so its log-likelihood ratio adds to the
//! log-odds. If the log size ratio is Gaussian about ±m with variance s², by which object is heavier,
//! that is 2m/s² times the log size ratio.

use noisy_newton_observer::{Choice, Parameter, Setup, Stimulus, Task, Values};

pub fn choice() -> Choice {
    Choice {
        name: "cues",
        meaning: "whether size_ratio bears on mass, and sound on causality",
        options: vec!["ignored", "used"],
    }
}

/// The parameter of the task's cue, if cues are used. The paper gives no values.
pub fn parameter(setup: &Setup) -> Option<Parameter> {
    let parameter = match setup.task {
        Task::Mass => Parameter::linear(
            "size_weight",
            "log-odds per unit of log size ratio",
            1.0,
            [-10.0, 10.0],
        )
        .free_if(setup.varies(|s| s.log_size_ratio)),
        Task::Causality => {
            Parameter::linear("sound_weight", "log-odds that a sound adds", 2.0, [-20.0, 20.0])
                .free_if(setup.varies(|s| s.sound.into()))
        }
    };
    (setup.chosen("cues") == "used").then_some(parameter)
}

/// The cues' log-likelihood ratio as a function of the stimulus.
pub fn log_odds(values: Values) -> impl Fn(&Stimulus) -> f64 + use<> {
    let [size, sound] =
        ["size_weight", "sound_weight"].map(|name| values.get(name).copied().unwrap_or(0.0));
    move |stimulus| size * stimulus.log_size_ratio + sound * f64::from(stimulus.sound)
}
