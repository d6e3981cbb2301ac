//! The reference frame in which an observer sees velocities (Kubricht & Lu, 2018).

use noisy_newton_physics::relative_to;

use crate::{
    Choice, Description, ModelError, Observer, Parameter, Predictor, Setup, Stimulus, Task, Values,
};

const WEIGHT: &str = "frame_weight";
/// A model that is not smooth in the velocities has the weight tried in this many steps.
const WEIGHT_STEPS: u8 = 20;

/// Gives any observer the option `frame`: it sees velocities against the screen (`absolute`),
/// against the moving background (`relative`), or against a fitted compromise (`weighted`).
#[derive(Clone, Copy, Debug)]
pub struct InFrame<O>(pub O);

impl<O: Observer> Observer for InFrame<O> {
    fn describe(&self, task: Task) -> Description {
        let mut description = self.0.describe(task);
        let options = vec!["absolute", "relative", "weighted"];
        description.choices.push(Choice {
            name: "frame",
            meaning: "what velocities are seen against",
            options,
        });
        description
    }

    fn prepare(&self, setup: &Setup) -> Result<Predictor, ModelError> {
        let weighted = match setup.chosen("frame") {
            "absolute" => return self.0.prepare(setup),
            frame => frame == "weighted",
        };
        let possible_weights = if weighted { &[0.0, 0.5, 1.0][..] } else { &[1.0] };
        let possible: Vec<Stimulus> =
            possible_weights.iter().flat_map(|&weight| shifted(setup.stimuli, weight)).collect();
        let Predictor { mut parameters, predict, slopes, caveat, queries, smooth } =
            self.0.prepare(&Setup { stimuli: &possible, ..*setup })?;
        if weighted {
            let moves = setup.stimuli.is_empty()
                || setup.stimuli.iter().any(|stimulus| stimulus.background != 0.0);
            let weight = Parameter::linear(
                WEIGHT,
                "share of the background's motion that is discounted",
                0.5,
                [0.0, 1.0],
            );
            let steps =
                (0..WEIGHT_STEPS).map(|step| (f64::from(step) + 0.5) / f64::from(WEIGHT_STEPS));
            parameters.push(if smooth { weight } else { weight.stepped(steps) }.free_if(moves));
        }
        let framed = |stimuli: &[Stimulus], values: Values| {
            shifted(stimuli, values.get(WEIGHT).copied().unwrap_or(1.0))
        };
        Ok(Predictor {
            parameters,
            predict: Box::new(move |stimuli, values| predict(&framed(stimuli, values), values)),
            slopes: Box::new(move |stimuli, values, name| {
                slopes(&framed(stimuli, values), values, name)
            }),
            queries: Box::new(move |stimuli, values| queries(&framed(stimuli, values), values)),
            caveat,
            smooth,
        })
    }
}

fn shifted(stimuli: &[Stimulus], weight: f64) -> Vec<Stimulus> {
    let shift = |stimulus: &Stimulus| {
        let seen = stimulus
            .seen
            .map(|velocity| Some(relative_to(velocity?, weight * stimulus.background)));
        Stimulus { seen, ..*stimulus }
    };
    stimuli.iter().map(shift).collect()
}
