//! The parameters of Appendix A, which noisy Newton and the exemplar learner share.

use noisy_newton_observer::{Choice, Parameter, Setup, Task};

/// The parameters for velocities and, in the causality task, for gap, delay and the threshold.
pub fn appendix_a(setup: &Setup, threshold: f64) -> Vec<Parameter> {
    let mut parameters = vec![
        Parameter::log(
            "sigma",
            "standard deviation of the slow-motion prior (cm/s)",
            2.0,
            [0.5, 1000.0],
        )
        .valid_within([0.1, 1e4]),
        Parameter::log("k_v", "noise on transformed velocities", 0.1, [0.02, 0.4])
            .valid_within([0.01, 0.6]),
        Parameter::log("w", "curvature of the Weber transform", 0.15, [0.03, 0.8])
            .valid_within([0.001, 2.0]),
        Parameter::linear("e_max", "greatest restitution believed possible", 1.0, [0.2, 1.0])
            .valid_within([0.05, 1.0])
            .fixed(),
    ];
    if setup.task == Task::Causality {
        // A gap or delay that never varies only shifts the evidence, as the threshold does.
        let noise = |name, meaning, value| {
            Parameter::log(name, meaning, value, [1e-4, 0.3]).valid_within([1e-6, 1.0])
        };
        if setup.chosen(GAP) != "ignored" {
            parameters.push(
                noise("k_g", "noise on the transformed gap", 0.007)
                    .free_if(setup.varies(|stimulus| stimulus.gap.abs())),
            );
        }
        parameters.push(
            noise("k_t", "noise on the transformed delay", 0.003)
                .free_if(setup.varies(|stimulus| stimulus.delay.abs())),
        );
        let meaning = "density of any display that is not a collision: the threshold";
        parameters.push(
            Parameter::log("p_r", meaning, threshold, [1e-30, 100.0]).valid_within([1e-300, 1e10]),
        );
    }
    parameters
}

const GAP: &str = "gap";

/// The options of the causality task. Kubricht & Lu (2018) leave the gap out.
pub fn causality_choices(task: Task) -> impl Iterator<Item = Choice> {
    let density = "whether evidence and p_r are densities over the observations, or over their Weber transforms";
    let choices = [
        Choice {
            name: GAP,
            meaning: "whether the gap is part of the evidence",
            options: vec!["seen", "ignored"],
        },
        Choice { name: "density", meaning: density, options: vec!["observed", "transformed"] },
    ];
    choices.into_iter().filter(move |_| task == Task::Causality)
}
