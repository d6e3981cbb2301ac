//! Noisy Newton as an observer: its parameters and options, and how beliefs become answers.

use noisy_newton_observer::{
    Choice, Declined, Description, ModelError, Observer, Outcome, Parameter, Prediction, Predictor,
    Setup, Stimulus, Task,
};
use rayon::prelude::*;

use crate::decision::maximising_log_odds;
use crate::{Beliefs, InitialVelocities, Unresolved};

/// The model of Sanborn, Mansinghka & Griffiths (2013).
#[derive(Clone, Copy, Debug)]
pub struct NoisyNewton;

impl Observer for NoisyNewton {
    fn describe(&self, _task: Task) -> Description {
        let summary = "Bayesian inference over Newtonian collisions, from noisy velocities";
        let choices = vec![
            Choice {
                name: "rule",
                meaning: "how beliefs become answers",
                options: vec!["matching", "maximising"],
            },
            Choice {
                name: "prior",
                meaning: "the prior over initial velocities",
                options: vec!["slow", "trained"],
            },
            Choice {
                name: "masses",
                meaning: "what is believed of the masses",
                options: vec!["free", "equal"],
            },
        ];
        Description { choices, ..Description::new("noisy-newton", summary, &[Task::Mass]) }
    }

    fn prepare(&self, setup: &Setup) -> Result<Predictor, ModelError> {
        let judge = Judge {
            maximising: setup.chosen("rule") == "maximising",
            trained: setup.chosen("prior") == "trained",
        };
        let equal_masses = setup.chosen("masses") == "equal";
        let sigma = Parameter::log(
            "sigma",
            "standard deviation of the slow-motion prior (cm/s)",
            2.0,
            [0.5, 1000.0],
        );
        let parameters = vec![
            Parameter { free: !judge.trained, ..sigma.valid_within([0.1, 1e4]) },
            Parameter::log("k_v", "noise on transformed velocities", 0.1, [0.02, 0.4])
                .valid_within([0.01, 0.6]),
            Parameter::log("w", "curvature of the Weber transform", 0.15, [0.03, 0.8])
                .valid_within([0.001, 2.0]),
            Parameter::linear("e_max", "greatest restitution believed possible", 1.0, [0.2, 1.0])
                .valid_within([0.05, 1.0])
                .fixed(),
        ];
        Ok(Predictor::new(parameters, move |stimuli, values| {
            let beliefs =
                Beliefs::appendix_a(values["sigma"], values["k_v"], values["w"], values["e_max"]);
            let beliefs = beliefs.map_err(ModelError::failed)?;
            let beliefs = if equal_masses { beliefs.with_equal_masses() } else { beliefs };
            Ok(stimuli.par_iter().map(|stimulus| judge.answer(&beliefs, stimulus)).collect())
        }))
    }
}

#[derive(Clone, Copy)]
struct Judge {
    maximising: bool,
    trained: bool,
}

impl Judge {
    fn answer(self, beliefs: &Beliefs, stimulus: &Stimulus) -> Outcome {
        let trained;
        let beliefs = if self.trained {
            trained = Beliefs { initial: learned_velocities(stimulus)?, ..beliefs.clone() };
            &trained
        } else {
            beliefs
        };
        let posterior = beliefs.posterior(&stimulus.seen)?;
        let log_odds = if self.maximising {
            maximising_log_odds(beliefs, &stimulus.seen)?
        } else {
            posterior.log_odds()
        };
        Ok(Prediction { log_odds, log_evidence: Some(posterior.log_evidence()) })
    }
}

/// "Effect of Training": the prior holds only the initial velocities that are really shown.
fn learned_velocities(stimulus: &Stimulus) -> Result<InitialVelocities, Declined> {
    match stimulus.seen {
        [Some(u_a), Some(u_b), ..] if u_a > u_b => Ok(InitialVelocities::Known { u_a, u_b }),
        [Some(_), Some(_), ..] => Err(Declined("the trained prior needs objects that meet")),
        _ => Err(Declined::OCCLUDED),
    }
}

impl From<Unresolved> for Declined {
    fn from(_: Unresolved) -> Self {
        Self(Unresolved::REASON)
    }
}
