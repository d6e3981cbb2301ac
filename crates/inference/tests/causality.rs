//! The causality task and the exemplar learner, against closed forms and simulations.

use std::f64::consts::TAU;

use noisy_newton_inference::{Beliefs, Exemplar, NoisyNewton};
use noisy_newton_observer::probability::logistic;
use noisy_newton_observer::{InFrame, Masses, Model, Prediction, Stimulus, Task, stream};
use noisy_newton_perception::Noise;
use noisy_newton_perception::noise::Weber;
use noisy_newton_physics::Velocities;
use rand::RngExt;
use rand_distr::StandardNormal;

fn launch(u_a: f64, v_b: f64, gap: f64, delay: f64) -> Stimulus {
    Stimulus { gap, delay, ..Velocities::from([u_a, 0.0, 0.0, v_b]).into() }
}

fn predict(model: &Model, task: Task, stimulus: Stimulus) -> Prediction {
    let prepared = model.prepare(task, &[stimulus], 1).unwrap();
    prepared.predict(&[stimulus], &prepared.values()).unwrap()[0].unwrap()
}

fn evidence(model: &Model, task: Task, stimulus: Stimulus) -> f64 {
    predict(model, task, stimulus).log_evidence.unwrap()
}

/// Appendix A's density of observing `x` when the truth is zero.
fn log_density_at(x: f64, k: f64, w: f64) -> f64 {
    -(w * x.abs()).ln_1p().powi(2) / (2.0 * k * k)
        + (w / (1.0 + w * x.abs()) / (k * TAU.sqrt())).ln()
}

#[test]
fn gap_and_delay_add_their_closed_forms_and_p_follows_equation_6() {
    for masses in ["equal", "free"] {
        let model = Model::new(NoisyNewton).with("masses", masses);
        for (gap, delay) in [(0.0, 0.0), (0.2, 0.0), (0.0, 0.11), (-0.05, 0.25)] {
            let stimulus = launch(9.0, 8.0, gap, delay);
            let expected = evidence(&model, Task::Mass, stimulus)
                + log_density_at(gap, 0.007, 0.15)
                + log_density_at(delay, 0.003, 0.15);
            let prediction = predict(&model, Task::Causality, stimulus);
            assert!((prediction.log_evidence.unwrap() - expected).abs() < 1e-8);
            assert!(
                (logistic(prediction.log_odds) / (expected.exp() / (expected.exp() + 1e-10)) - 1.0)
                    .abs()
                    < 1e-7
            );
        }
    }
}

#[test]
fn a_density_over_the_transforms_drops_their_slopes() {
    let (model, stimulus) =
        (Model::new(NoisyNewton).with("gap", "ignored"), launch(9.0, 6.0, 0.3, 0.1));
    let slopes: f64 =
        [9.0, 0.0, 0.0, 6.0, 0.1].map(|x: f64| (0.15 / (1.0 + 0.15 * x)).ln()).iter().sum();
    let transformed =
        evidence(&model.clone().with("density", "transformed"), Task::Causality, stimulus);
    assert!((transformed + slopes - evidence(&model, Task::Causality, stimulus)).abs() < 1e-9);
}

#[test]
fn masses_follow_the_option_then_the_instructions_then_the_task() {
    let (model, stimulus) = (Model::new(NoisyNewton), launch(9.0, 6.0, 0.0, 0.0));
    let told_nothing = Stimulus { masses: Some(Masses::Free), ..stimulus };
    let under = |masses, stimulus| {
        evidence(&model.clone().with("masses", masses), Task::Causality, stimulus)
    };
    assert_eq!(under("instructed", stimulus), under("equal", told_nothing));
    assert_eq!(under("instructed", told_nothing), under("free", stimulus));
    assert_ne!(under("equal", stimulus), under("free", stimulus));
}

#[test]
fn a_frame_subtracts_its_share_of_the_background() {
    let model = Model::new(InFrame(NoisyNewton));
    let moving = Stimulus { background: 2.0, ..launch(4.0, 3.0, 0.0, 0.0) };
    let weighted = model.clone().with("frame", "weighted").with("frame_weight", 0.25);
    for (framed, shift) in
        [(model.clone(), 0.0), (model.clone().with("frame", "relative"), 2.0), (weighted, 0.5)]
    {
        let still = Velocities::from([4.0, 0.0, 0.0, 3.0].map(|x| x - shift)).into();
        assert_eq!(predict(&framed, Task::Mass, moving), predict(&model, Task::Mass, still));
    }
}

#[test]
fn the_maximising_rule_matches_a_simulation_of_it() {
    let beliefs = Beliefs::appendix_a(2.0, 0.1, 0.15, 1.0).unwrap().with_equal_masses();
    let contact = [0.007, 0.003].map(|k| Weber::new(k, 0.15).unwrap());
    let mut rng = stream(1, "simulation");
    for shown in [launch(9.0, 9.0, 0.1, 0.07), launch(14.0, 12.0, 0.02, 0.03)] {
        let causal = (0..8000).filter(|_| {
            let mut z = || rng.sample::<f64, _>(StandardNormal);
            let seen = shown.seen.map(|x| Some(beliefs.noise.observe(x?, z())));
            let rest: f64 = contact
                .iter()
                .zip([shown.gap, shown.delay])
                .map(|(law, x)| law.log_likelihood(law.observe(x, z()), 0.0))
                .sum();
            beliefs.posterior(&seen).unwrap().log_evidence() + rest > 1e-10f64.ln()
        });
        let simulated = causal.count() as f64 / 8000.0;
        let p = logistic(
            predict(&Model::new(NoisyNewton).with("rule", "maximising"), Task::Causality, shown)
                .log_odds,
        );
        assert!(
            (0.1..0.9).contains(&simulated) && (p - simulated).abs() < 0.04,
            "{p} against {simulated}"
        );
    }
}

#[test]
fn exact_memories_of_ordinary_collisions_converge_to_noisy_newton() {
    let learner = Model::new(Exemplar)
        .with("experience", "ordinary")
        .with("memories", 300_000)
        .with("learners", 1)
        .with("k_v", 0.15);
    let ideal = Model::new(NoisyNewton).with("masses", "free").with("k_v", 0.15);
    let stimulus =
        Stimulus { gap: 0.05, delay: 0.02, ..Velocities::from([2.5, 0.0, 0.5, 1.5]).into() };
    let [learned, exact] =
        [&learner, &ideal].map(|model| logistic(predict(model, Task::Mass, stimulus).log_odds));
    assert!((learned - exact).abs() < 0.01);
    assert!(
        (evidence(&learner, Task::Causality, stimulus)
            - evidence(&ideal, Task::Causality, stimulus))
        .abs()
            < 0.03
    );
}
