//! "Additional Hypotheses": launching against tunnelling, triggering and entraining.
//!
//! The paper describes these in words. Here each rival says which observed velocities share one true
//! value, drawn from the slow-motion prior. All four expect no gap and no delay, so those cancel.

use noisy_newton_observer::{
    Description, ModelError, Observer, Outcome, Parameter, Prediction, Predictor, Setup, Stimulus,
    Task, Values,
};
use noisy_newton_perception::math::log_add;
use noisy_newton_perception::prior::Gaussian;
use rayon::prelude::*;

use crate::quadrature::log_evidence_of_one_value;
use crate::{Beliefs, Unresolved, parameters};

/// The names of the four posterior probabilities.
pub const IMPRESSIONS: [&str; 4] = ["p_launching", "p_tunnelling", "p_triggering", "p_entraining"];

/// Calls a display causal as far as it looks like launching and not like another event.
#[derive(Clone, Copy, Debug)]
pub struct Impressions;

impl Observer for Impressions {
    fn describe(&self, _task: Task) -> Description {
        Description::new(
            "impressions",
            "Launching against tunnelling, triggering and entraining",
            &[Task::Causality],
        )
    }

    fn prepare(&self, setup: &Setup) -> Result<Predictor, ModelError> {
        let odds = |name: &str, value| {
            Parameter::log(
                name,
                format!("prior odds of {name} against launching"),
                value,
                [1e-3, 1e3],
            )
        };
        let mut parameters = parameters::appendix_a(&Setup { task: Task::Mass, ..*setup }, 1.0);
        // Objects more often miss each other than hit. The paper gives no numbers.
        parameters.extend([
            odds("tunnelling", 3.0),
            odds("triggering", 0.3),
            odds("entraining", 0.3),
        ]);
        parameters.push(
            Parameter::log(
                "confusion",
                "chance of mistaking which object moves on",
                0.01,
                [1e-4, 0.5],
            )
            .fixed(),
        );
        let mut predictor = Predictor::new(parameters, |stimuli, values| {
            let judge = |[launching, others @ ..]: [f64; 4]| {
                Prediction::new(launching - others.into_iter().fold(f64::NEG_INFINITY, log_add))
            };
            Ok(log_joints(stimuli, values)?
                .into_iter()
                .map(|joints| -> Outcome { Ok(judge(joints?)) })
                .collect())
        });
        predictor.queries = Box::new(|stimuli, values| {
            let shares = |joints: [f64; 4]| {
                IMPRESSIONS
                    .into_iter()
                    .zip(joints.map(|joint| {
                        (joint - joints.into_iter().fold(f64::NEG_INFINITY, log_add)).exp()
                    }))
                    .collect()
            };
            Ok(log_joints(stimuli, values)?
                .into_iter()
                .map(|joints| joints.map(shares).unwrap_or_default())
                .collect())
        });
        Ok(predictor)
    }
}

/// For each stimulus, the log of each impression's prior times its evidence.
fn log_joints(
    stimuli: &[Stimulus],
    values: Values,
) -> Result<Vec<Result<[f64; 4], Unresolved>>, ModelError> {
    let beliefs = Beliefs::appendix_a(values["sigma"], values["k_v"], values["w"], values["e_max"])
        .map_err(ModelError::failed)?
        .with_equal_masses();
    let slow = Gaussian::new(0.0, values["sigma"]).map_err(ModelError::failed)?;
    let (mistaken, recognised) = (values["confusion"].ln(), (-values["confusion"]).ln_1p());
    let [tunnelling, triggering, entraining] =
        ["tunnelling", "triggering", "entraining"].map(|name| values[name].ln());
    let joints = |stimulus: &Stimulus| {
        let [u_a, u_b, v_a, v_b] = stimulus.seen;
        let shared =
            |observed: &[Option<f64>]| log_evidence_of_one_value(&*beliefs.noise, &slow, observed);
        let stopped = v_a.map_or(0.0, |v_a| beliefs.noise.log_likelihood(v_a, 0.0));
        // That the objects meet doubles each density, as it does launching's.
        let meet = 2f64.ln();
        Ok([
            recognised + beliefs.posterior(&stimulus.seen)?.log_evidence(),
            // a passes b by, and only seems to be the one that stays.
            tunnelling + mistaken + meet + shared(&[u_a, v_b])? + shared(&[u_b, v_a])?,
            // a stops, and b sets off at a speed of its own.
            triggering
                + recognised
                + meet
                + shared(&[u_a])?
                + shared(&[u_b])?
                + stopped
                + shared(&[v_b])?,
            // a carries b along.
            entraining + recognised + meet + shared(&[u_a, v_a, v_b])? + shared(&[u_b])?,
        ])
    };
    Ok(stimuli.par_iter().map(joints).collect())
}
