//! The mass baselines against cases worked by hand from Appendices A and C of the 2013 paper.

use noisy_newton_baselines::{DirectPerception, GradedHeuristic, Heuristic};
use noisy_newton_observer::physics::{Collision, Velocities, mass_share};
use noisy_newton_observer::probability::logistic;
use noisy_newton_observer::{Declined, Model, Stimulus, Task};

fn predict(model: &Model, stimulus: impl Into<Stimulus>) -> Result<f64, Declined> {
    let stimuli = [stimulus.into()];
    let prepared = model.prepare(Task::Mass, &stimuli, 0).unwrap();
    prepared.predict(&stimuli, &prepared.values()).unwrap()[0].map(|p| logistic(p.log_odds))
}

fn strike(u_a: f64, ratio: f64, restitution: f64) -> Velocities {
    Collision { u_a, u_b: 0.0, mass_share: mass_share(ratio), restitution }.velocities()
}

#[test]
fn direct_perception_is_a_probit_of_the_log_ratio_whatever_the_restitution() {
    let model = Model::new(DirectPerception);
    for e in [0.1, 0.9] {
        let one_sd_heavier = predict(&model, strike(3.0, 0.634f64.exp(), e)).unwrap();
        assert!((one_sd_heavier - 0.841_344_746).abs() < 1e-9);
    }
    assert!(predict(&model, Velocities::from([2.0, 0.0, 3.0, 4.0])).is_err());
}

#[test]
fn no_baseline_reads_an_occluded_velocity() {
    let hidden = Stimulus { seen: [None, None, Some(1.0), Some(3.0)], ..Stimulus::default() };
    for model in [Model::new(DirectPerception), Model::new(Heuristic)] {
        assert_eq!(predict(&model, hidden), Err(Declined::OCCLUDED));
    }
}

#[test]
fn the_heuristic_follows_appendix_a() {
    let cases = [
        ([3.0, 0.0, 1.0, 2.0], 1.0, "b is saliently faster"),
        ([3.0, 0.0, 1.0, 1.5], 0.5, "nothing is salient"),
        ([3.0, 0.0, -1.0, 1.5], 0.0, "only a's ricochet is salient"),
        ([3.0, 0.0, -1.0, 2.0], 0.19, "the heuristics conflict"),
        ([3.0, -3.0, -2.0, 1.0], 0.0, "both ricochet, so speed decides"),
        ([3.0, -3.0, -1.2, 1.0], 0.5, "both ricochet at similar speeds"),
        ([3.0, 0.0, 0.0, 0.1], 1.0, "one zero speed is salient"),
        ([3.0, -3.0, 0.0, 0.0], 0.5, "two are not"),
    ];
    for (velocities, expected, case) in cases {
        let p = predict(&Model::new(Heuristic), Velocities::from(velocities)).unwrap();
        assert!((p - expected).abs() < 1e-12, "{case}");
    }
}

#[test]
fn stopping_dead_is_not_a_ricochet() {
    for step in 0..21 {
        let stops = strike(1.91 + 0.127 * f64::from(step), 0.5, 0.5);
        assert_eq!(predict(&Model::new(Heuristic), stops), Ok(1.0));
    }
}

/// Appendix C: once m_a/m_b exceeds e, a heavier a is never chosen more often.
#[test]
fn the_heuristic_cannot_rise_with_the_mass_ratio_at_low_restitution() {
    let ratios = [1.0 / 3.0, 0.5, 2.0 / 3.0, 0.8, 1.25, 1.5, 2.0, 3.0];
    for salience in [1.0, 1.15, 1.2, 1.3, 1.58, 3.0] {
        let graded = |spread| Model::new(GradedHeuristic).with("salience_spread", spread);
        for (model, p_speed) in [
            (Model::new(Heuristic), 0.19),
            (Model::new(Heuristic), 1.0),
            (graded(0.1), 0.0),
            (graded(2.0), 0.5),
        ] {
            let model = model.with("salience", salience).with("p_speed", p_speed);
            let curve = ratios.map(|ratio| predict(&model, strike(3.18, ratio, 0.1)).unwrap());
            assert!(curve.is_sorted_by(|earlier, later| earlier >= later), "{model}: {curve:?}");
        }
    }
}

#[test]
fn graded_salience_is_even_at_its_threshold() {
    let at_threshold = Velocities::from([3.0, 0.0, 1.0, 1.58]);
    assert!((predict(&Model::new(GradedHeuristic), at_threshold).unwrap() - 0.75).abs() < 1e-12);
}
