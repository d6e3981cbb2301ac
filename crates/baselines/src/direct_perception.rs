//! Direct perception (Runeson, 1983), as Sanborn, Mansinghka & Griffiths (2013, Appendix A) state it.

use noisy_newton_observer::probability::normal_log_odds;
use noisy_newton_observer::{
    Declined, Description, ModelError, Observer, Outcome, Parameter, Prediction, Predictor, Setup,
    Stimulus, Task,
};

/// Sees the mass ratio of equation 3, with Gaussian noise on its logarithm.
#[derive(Clone, Copy, Debug)]
pub struct DirectPerception;

impl Observer for DirectPerception {
    fn describe(&self, _task: Task) -> Description {
        Description::new(
            "direct-perception",
            "Sees the true mass ratio, with noise on its logarithm",
            &[Task::Mass],
        )
    }

    fn prepare(&self, _setup: &Setup) -> Result<Predictor, ModelError> {
        let noise = Parameter::log(
            "ratio_noise",
            "standard deviation of the log mass ratio",
            0.634,
            [0.01, 20.0],
        );
        Ok(Predictor::new(vec![noise.valid_within([1e-4, 1e4])], |stimuli, values| {
            let noise = values["ratio_noise"];
            Ok(stimuli.iter().map(|stimulus| judge(stimulus, noise)).collect())
        }))
    }
}

fn judge(stimulus: &Stimulus, noise: f64) -> Outcome {
    let velocities = stimulus.velocities().ok_or(Declined::OCCLUDED)?;
    let ratio =
        velocities.mass_ratio().ok_or(Declined("the velocities imply no positive mass ratio"))?;
    Ok(Prediction::new(normal_log_odds(ratio.ln() / noise)))
}
