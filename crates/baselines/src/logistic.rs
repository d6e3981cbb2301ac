//! Logistic regression on what is shown: a rival with no theory behind it.

use noisy_newton_observer::{
    Description, ModelError, Observer, Parameter, Prediction, Predictor, Setup, Stimulus, Task,
};

/// The greatest change in log-odds that is searched, for one standard deviation of a variable.
const STEEPEST: f64 = 100.0;
/// A variable of which the others leave less than this share unexplained has no weight of its own.
const COLLINEAR: f64 = 1e-3;

type Variable = (&'static str, fn(&Stimulus) -> f64);

/// An occluded velocity counts as zero.
const VARIABLES: [Variable; 7] = [
    ("intercept", |_| 1.0),
    ("b_u_a", |stimulus| stimulus.seen[0].unwrap_or(0.0)),
    ("b_u_b", |stimulus| stimulus.seen[1].unwrap_or(0.0)),
    ("b_v_a", |stimulus| stimulus.seen[2].unwrap_or(0.0)),
    ("b_v_b", |stimulus| stimulus.seen[3].unwrap_or(0.0)),
    ("b_gap", |stimulus| stimulus.gap),
    ("b_delay", |stimulus| stimulus.delay),
];

/// Log-odds that are linear in the velocities and, for causality, in the gap and the delay.
#[derive(Clone, Copy, Debug)]
pub struct Logistic;

impl Observer for Logistic {
    fn describe(&self, _task: Task) -> Description {
        Description::new("logistic", "Logistic regression on the velocities", &Task::ALL)
    }

    fn prepare(&self, setup: &Setup) -> Result<Predictor, ModelError> {
        let variables = &VARIABLES[..if setup.task == Task::Mass { 5 } else { 7 }];
        let mut basis: Vec<Vec<f64>> = Vec::new();
        let weight = |&(name, value): &Variable| {
            let spread = own_spread(setup.stimuli.iter().map(value).collect(), &mut basis);
            let reach = (STEEPEST / spread.unwrap_or(1.0)).min(1e9);
            Parameter::linear(name, "weight in the log-odds", 0.0, [-reach, reach])
                .valid_within([-1e9, 1e9])
                .free_if(spread.is_some() || setup.stimuli.is_empty())
        };
        Ok(Predictor::new(variables.iter().map(weight).collect(), move |stimuli, values| {
            let weights: Vec<f64> = variables.iter().map(|(name, _)| values[name]).collect();
            let log_odds = |stimulus: &Stimulus| {
                variables.iter().zip(&weights).map(|((_, value), b)| b * value(stimulus)).sum()
            };
            Ok(stimuli.iter().map(|stimulus| Ok(Prediction::new(log_odds(stimulus)))).collect())
        }))
    }
}

/// The root mean square of what the orthonormal `basis` leaves of `values`, which then joins it.
/// `None` if nothing is left, as of u_b when the closing speed is constant.
fn own_spread(mut values: Vec<f64>, basis: &mut Vec<Vec<f64>>) -> Option<f64> {
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let length = dot(&values, &values).sqrt();
    for direction in basis.iter() {
        let along = dot(&values, direction);
        values.iter_mut().zip(direction).for_each(|(value, unit)| *value -= along * unit);
    }
    let left = Some(dot(&values, &values).sqrt()).filter(|left| *left > COLLINEAR * length)?;
    basis.push(values.iter().map(|value| value / left).collect());
    Some(left / (values.len() as f64).sqrt())
}
