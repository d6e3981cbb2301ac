//! The causality baselines.

use noisy_newton_baselines::{Hebbian, WeightedAveraging};
use noisy_newton_observer::physics::Velocities;
use noisy_newton_observer::probability::logistic;
use noisy_newton_observer::{Model, Stimulus, Task};

fn launch(velocities: [f64; 4], gap: f64, delay: f64) -> Stimulus {
    Stimulus { gap, delay, ..Velocities::from(velocities).into() }
}

fn predict(model: &Model, stimuli: &[Stimulus]) -> Vec<f64> {
    let prepared = model.prepare(Task::Causality, stimuli, 1).unwrap();
    prepared
        .predict(stimuli, &prepared.values())
        .unwrap()
        .iter()
        .map(|outcome| logistic(outcome.unwrap().log_odds))
        .collect()
}

#[test]
fn averaging_weights_the_factors_that_vary() {
    let stimuli = [(0.0, 0.0), (0.3, 0.0), (0.3, 0.1)]
        .map(|(gap, delay)| launch([9.0, 0.0, 0.0, 9.0], gap, delay));
    let model = Model::new(WeightedAveraging).with("gap_value_2", 0.1).with("gap_weight_2", 3);
    let expected = [0.9, (0.9 + 3.0 * 0.1) / 4.0, (0.7 + 3.0 * 0.1) / 4.0];
    assert!(
        predict(&model, &stimuli)
            .iter()
            .zip(expected)
            .all(|(p, expected)| (p - expected).abs() < 1e-9)
    );
    // Two values and two weights for each of two factors, less one weight, and the lapse rate.
    let prepared = Model::new(WeightedAveraging).prepare(Task::Causality, &stimuli, 1).unwrap();
    assert_eq!(prepared.parameters.iter().filter(|parameter| parameter.free).count(), 8);
}

#[test]
fn the_network_prefers_what_it_was_trained_on() {
    let newtonian = [10.0, 0.0, 1.0, 9.0];
    let stimuli = [
        launch(newtonian, 0.0, 0.0),
        launch(newtonian, 0.3, 0.0),
        launch(newtonian, 0.0, 0.2),
        launch([5.0, 0.0, 0.0, 20.0], 0.0, 0.0),
    ];
    let chances = predict(&Model::new(Hebbian), &stimuli);
    assert!(chances[0] > 0.5 && chances[1..].iter().all(|&p| p < chances[0] - 0.05), "{chances:?}");
}
