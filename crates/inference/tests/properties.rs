//! Quadrature against prior sampling, closed forms and symmetries, on seeded random cases.

use std::sync::Arc;

use noisy_newton_inference::{
    Beliefs, InitialVelocities, NoisyNewton, Seen, VelocitySum, sampling,
};
use noisy_newton_observer::probability::{logistic, normal_density};
use noisy_newton_observer::{Model, Stimulus, Stream, Task, stream};
use noisy_newton_perception::noise::{Additive, Weber};
use noisy_newton_perception::prior::{Beta, Gaussian, Laplace, Uniform};
use noisy_newton_perception::{Interval, Noise, Prior};
use noisy_newton_physics::Velocities;
use rand::RngExt;
use rayon::prelude::*;

fn published() -> Beliefs {
    Beliefs::appendix_a(2.0, 0.1, 0.15, 1.0).unwrap()
}

/// A collision from the beliefs' own prior.
fn typical_display(beliefs: &Beliefs, rng: &mut Stream) -> Velocities {
    sampling::draw(beliefs, rng).unwrap().velocities()
}

fn all_seen(velocities: Velocities) -> Seen {
    Stimulus::from(velocities).seen
}

fn with_atom(x: f64, density: Prior) -> Prior {
    density.with_mode(x, 0.3).unwrap()
}

#[test]
fn any_priors_and_noise_law_agree_with_sampling() {
    let base = Beliefs::appendix_a(2.0, 0.15, 0.15, 1.0).unwrap();
    let (slow, unit) =
        (Prior::density(Gaussian::new(0.0, 2.0).unwrap()), Prior::density(Uniform::UNIT));
    let independent =
        |prior| Beliefs { initial: InitialVelocities::Independent(prior), ..base.clone() };
    let known = InitialVelocities::Known { u_a: 3.0, u_b: -1.0 };
    let variants = [
        base.clone(),
        base.clone().with_equal_masses(),
        independent(Prior::density(Laplace::new(2.0).unwrap())),
        independent(with_atom(0.0, slow)),
        Beliefs { initial: known.clone(), ..base.clone() },
        Beliefs {
            initial: InitialVelocities::Mixture(vec![(0.2, known), (0.8, base.initial.clone())]),
            ..base.clone()
        },
        Beliefs { noise: Arc::new(Additive::new(1.1).unwrap()), ..base.clone() },
        Beliefs { restitution: Prior::density(Uniform::new(0.3, 0.7).unwrap()), ..base.clone() },
        Beliefs {
            restitution: with_atom(1.0, unit.clone()),
            mass_share: with_atom(0.5, unit),
            ..base.clone()
        },
        Beliefs { mass_share: Prior::density(Uniform::new(0.2, 0.6).unwrap()), ..base.clone() },
    ];
    variants.par_iter().enumerate().for_each(|(variant, beliefs)| {
        let mut rng = stream(1, &format!("variant {variant}"));
        for hidden in [&[][..], &[0, 1], &[variant % 4]] {
            let mut seen = all_seen(typical_display(beliefs, &mut rng));
            hidden.iter().for_each(|&j| seen[j] = None);
            let exact = beliefs.posterior(&seen).unwrap();
            let sampled = sampling::estimate(beliefs, &seen, 300_000, &mut rng);
            let error = sampled.effective_samples.sqrt().recip();
            let case = format!("{beliefs:?} {seen:?} {exact:?} {sampled:?}");
            assert!(error < 0.03, "too few samples to tell: {case}");
            assert!((exact.p_heavier() - sampled.p_heavier).abs() < 2.0 * error, "{case}");
            assert!((exact.log_evidence() - sampled.log_evidence).abs() < 4.0 * error, "{case}");
        }
    });
}

#[test]
fn the_two_rules_agree_across_the_parameter_range() {
    (0..64).into_par_iter().for_each(|case| {
        let mut rng = stream(2, &format!("case {case}"));
        let mut within = |lo: f64, hi: f64| lo * (hi / lo).powf(rng.random());
        let (sigma, k_v, w, e_max) =
            (within(0.5, 1e3), within(0.02, 0.4), within(0.03, 0.8), within(0.2, 1.0));
        let mut beliefs = Beliefs::appendix_a(sigma, k_v, w, e_max).unwrap();
        if case >= 40 {
            beliefs.initial =
                InitialVelocities::Independent(Prior::density(Laplace::new(sigma.sqrt()).unwrap()));
        }
        let seen = all_seen(typical_display(&published(), &mut rng));
        let (fast, slow) =
            (beliefs.posterior(&seen).unwrap(), beliefs.posterior_by_nested_rule(&seen).unwrap());
        assert!((fast.p_heavier() - slow.p_heavier()).abs() < 1e-4, "{beliefs:?} {seen:?}");
        assert!((fast.log_evidence() - slow.log_evidence()).abs() < 1e-3, "{beliefs:?} {seen:?}");
    });
}

/// A noise law that declares no skew, so that every lattice is checked by a finer one.
#[derive(Debug)]
struct Reticent(Arc<dyn Noise>);

impl Noise for Reticent {
    fn add_log_likelihoods(&self, observed: f64, truths: &[f64], sums: &mut [f64]) {
        self.0.add_log_likelihoods(observed, truths, sums);
    }

    fn window(&self, observed: f64, drop: f64) -> Interval {
        self.0.window(observed, drop)
    }

    /// Understating the spread makes those lattices finer still.
    fn spread(&self, truth: f64) -> f64 {
        0.7 * self.0.spread(truth)
    }

    fn observe(&self, truth: f64, z: f64) -> f64 {
        self.0.observe(truth, z)
    }
}

#[test]
fn an_unchecked_first_lattice_is_within_tolerance() {
    (0..4000).into_par_iter().for_each(|case| {
        let mut rng = stream(5, &format!("case {case}"));
        let mut within = |lo: f64, hi: f64| lo * (hi / lo).powf(rng.random());
        let (sigma, k_v, w) = (within(0.5, 100.0), within(0.04, 0.25), within(0.03, 0.8));
        let free = Beliefs::appendix_a(sigma, k_v, w, within(0.2, 3.0).min(1.0)).unwrap();
        let beliefs = if case % 3 == 0 { free.with_equal_masses() } else { free };
        let seen = all_seen(typical_display(&published(), &mut rng))
            .map(|x| Some(beliefs.noise.observe(x?, rng.random_range(-2.0..2.0))));
        let checked =
            Beliefs { noise: Arc::new(Reticent(beliefs.noise.clone())), ..beliefs.clone() };
        let (fast, exact) = (beliefs.posterior(&seen).unwrap(), checked.posterior(&seen).unwrap());
        assert!((fast.p_heavier() - exact.p_heavier()).abs() < 7e-5, "{beliefs:?} {seen:?}");
        assert!((fast.log_evidence() - exact.log_evidence()).abs() < 7e-4, "{beliefs:?} {seen:?}");
    });
}

#[test]
fn a_mirror_swaps_the_answer_and_keeps_the_evidence() {
    let (beliefs, mut rng) = (published(), stream(3, "mirror"));
    for _ in 0..200 {
        let display = typical_display(&beliefs, &mut rng);
        let [plain, mirrored] =
            [display, display.mirrored()].map(|v| beliefs.posterior(&all_seen(v)).unwrap());
        assert!((plain.p_heavier() + mirrored.p_heavier() - 1.0).abs() < 1e-4);
        assert!((plain.log_evidence() - mirrored.log_evidence()).abs() < 1e-3);
    }
}

#[test]
fn without_final_velocities_nothing_is_learned_about_mass() {
    let unseen = published().posterior(&[None; 4]).unwrap();
    assert!(unseen.log_evidence().abs() < 1e-4);
    let initial_only = published().posterior(&[Some(4.0), Some(-1.0), None, None]).unwrap();
    assert!((initial_only.p_heavier() - 0.5).abs() < 1e-6);
}

#[test]
fn densities_of_sums_match_their_closed_forms() {
    let density = |sum, value| published().density_of_sum(&[None; 4], sum, value).unwrap();
    let sd = 8f64.sqrt();
    assert!((density(VelocitySum::Initial, 1.5) - normal_density(1.5 / sd) / sd).abs() < 1e-5);
    // var(v_a + v_b) = 2σ² + E[(2μ − 1)²] E[(1 + e)²] E[Δ²] = 8 + (1/3)(7/3)(8).
    let variance: f64 =
        (1..24).map(f64::from).map(|x| 2.0 * x * x * density(VelocitySum::Final, x)).sum();
    assert!((variance - (8.0 + 56.0 / 9.0)).abs() < 0.01, "{variance}");
}

#[test]
fn absurd_displays_are_answered_or_refused_without_panic() {
    for speed in [1e-300, 1e3, 1e9, 1e300, f64::NAN] {
        for seen in [[speed, 0.0, 0.0, speed], [-speed, speed, speed, -speed]] {
            if let Ok(posterior) = published().posterior(&seen.map(Some)) {
                assert!((0.0..=1.0).contains(&posterior.p_heavier()), "{seen:?}");
            }
        }
    }
}

#[test]
fn the_maximising_rule_matches_a_simulation_of_it() {
    let displays =
        [[3.18, 0.0, 1.2, 1.5], [4.0, -2.35, -1.0, 2.1], [2.0, 0.0, 0.7, 2.5]].map(|v| v.map(Some));
    let occluded = [None, None, Some(-0.5), Some(1.5)];
    [&displays[..], &[occluded]].concat().par_iter().for_each(|&seen| {
        let stimuli = [Stimulus { seen, ..Stimulus::default() }];
        let model = Model::new(NoisyNewton)
            .with("rule", "maximising")
            .prepare(Task::Mass, &stimuli, 0)
            .unwrap();
        let p = logistic(model.predict(&stimuli, &model.values()).unwrap()[0].unwrap().log_odds);

        let (beliefs, mut rng) = (published(), stream(4, "maximising"));
        let error = Gaussian::new(0.0, 1.0).map(Prior::density).unwrap();
        let chosen = (0..10_000).filter(|_| {
            let noisy = seen.map(|x| Some(beliefs.noise.observe(x?, error.sample(&mut rng))));
            beliefs.posterior(&noisy).unwrap().p_heavier() > 0.5
        });
        let simulated = chosen.count() as f64 / 1e4;
        assert!(
            (p - simulated).abs() < 4.0 * (p * (1.0 - p) / 1e4).sqrt(),
            "{seen:?}: {p} against {simulated}"
        );
    });
}

#[test]
fn modes_and_beta_priors_agree_between_the_rules() {
    (0..24).into_par_iter().for_each(|case| {
        let mut rng = stream(6, &format!("case {case}"));
        let base =
            Beliefs::appendix_a(rng.random_range(1.0..6.0), rng.random_range(0.04..0.3), 0.15, 1.0)
                .unwrap();
        let beta = Beta::new(rng.random_range(1.0..8.0), rng.random_range(1.0..3.0)).unwrap();
        let resting = Prior::density(Gaussian::new(0.0, 2.0).unwrap()).with_mode(0.0, 0.9).unwrap();
        let beliefs = match case % 2 {
            0 => Beliefs { restitution: Prior::density(beta), ..base },
            _ => Beliefs { initial: InitialVelocities::Independent(resting), ..base },
        };
        let seen = all_seen(typical_display(&published(), &mut rng));
        let (fast, slow) =
            (beliefs.posterior(&seen).unwrap(), beliefs.posterior_by_nested_rule(&seen).unwrap());
        assert!((fast.p_heavier() - slow.p_heavier()).abs() < 1e-4, "{beliefs:?} {seen:?}");
        assert!((fast.log_evidence() - slow.log_evidence()).abs() < 1e-3, "{beliefs:?} {seen:?}");
    });
}

#[test]
fn estimates_match_weighted_samples_from_the_prior() {
    let (law, mut rng) = (Weber::new(0.1, 0.15).unwrap(), stream(7, "estimates"));
    let beliefs =
        Beliefs { restitution: with_atom(1.0, Prior::density(Uniform::UNIT)), ..published() };
    let seen = [3.0, 0.0, 0.8, 2.4];
    let mut sums = [0.0; 4];
    for collision in (0..1_500_000).filter_map(|_| sampling::draw(&beliefs, &mut rng)) {
        let truths: [f64; 4] = collision.velocities().into();
        let weight = (0..4).map(|j| law.log_likelihood(seen[j], truths[j])).sum::<f64>().exp();
        let values = [1.0, collision.restitution, collision.mass_share, law.transform(truths[3])];
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += weight * value);
    }
    let ([_, e, share, speed], seen) = (sums.map(|sum| sum / sums[0]), seen.map(Some));
    assert!((beliefs.restitution_estimate(&seen).unwrap() - e).abs() < 0.005);
    assert!((beliefs.mass_ratio_estimate(&seen).unwrap() - share / (1.0 - share)).abs() < 0.02);
    assert!(
        (beliefs.velocity_estimate(&seen, 3, &law).unwrap().unwrap() - law.inverse(speed)).abs()
            < 0.015
    );
}
