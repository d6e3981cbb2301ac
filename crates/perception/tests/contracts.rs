//! Every density and noise law keeps the promises of its trait. Add a new one to the lists here.

use noisy_newton_perception::noise::{Additive, Weber};
use noisy_newton_perception::prior::{Beta, Gaussian, Laplace, Uniform};
use noisy_newton_perception::{Density, Interval, Noise, Prior};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

fn midpoint_rule(range: Interval, f: impl Fn(f64) -> f64) -> f64 {
    let step = range.width() / 20_000.0;
    (0..20_000).map(|i| f(range.lo + (f64::from(i) + 0.5) * step) * step).sum()
}

#[test]
fn densities_are_normalised_and_match_their_samples() {
    let densities: [&dyn Density; 4] = [
        &Beta::new(2.5, 1.0).unwrap(),
        &Gaussian::new(1.0, 2.0).unwrap(),
        &Laplace::new(2.0).unwrap(),
        &Uniform::new(0.2, 0.7).unwrap(),
    ];
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for density in densities {
        let moment =
            |n| midpoint_rule(density.window(25.0), |x| x.powi(n) * density.log_density(x).exp());
        assert!((moment(0) - 1.0).abs() < 1e-5, "{density:?}");
        assert!(((moment(2) - moment(1).powi(2)).sqrt() / density.spread() - 1.0).abs() < 1e-3);
        let sampled = (0..50_000).map(|_| density.sample(&mut rng).powi(2)).sum::<f64>() / 5e4;
        assert!((sampled / moment(2) - 1.0).abs() < 0.04, "{density:?}");
    }
}

#[test]
fn noise_laws_are_densities_over_observations_with_matching_quantiles_and_windows() {
    let laws: [&dyn Noise; 2] = [&Weber::new(0.3, 0.6).unwrap(), &Additive::new(0.7).unwrap()];
    for law in laws {
        for truth in [-4.0, 0.0, 0.3, 9.0] {
            let up_to_one_sd = Interval::new(law.observe(truth, -7.0), law.observe(truth, 1.0));
            let mass = midpoint_rule(up_to_one_sd, |seen| law.log_likelihood(seen, truth).exp());
            assert!((mass - 0.841_344_746).abs() < 1e-5, "{law:?} at {truth}");

            let window = law.window(truth, 3.0);
            for end in [window.lo, window.hi] {
                let drop = law.log_likelihood(truth, truth) - law.log_likelihood(truth, end);
                assert!((drop - 3.0).abs() < 1e-9);
            }
        }
    }
}

#[test]
fn the_weber_transform_is_odd_and_logarithmic() {
    let law = Weber::new(0.1, 0.15).unwrap();
    assert!((law.transform(-20.0) + 4f64.ln()).abs() < 1e-12);
    assert!((law.inverse(law.transform(3.18)) - 3.18).abs() < 1e-11);
    assert!(Weber::new(0.0, 0.15).is_err() && Weber::new(0.1, f64::NAN).is_err());
}

#[test]
fn mixtures_normalise_their_weights() {
    let spread = Prior::density(Uniform::UNIT);
    let prior = Prior::mixture([(1.0, Prior::atom(2.0)), (3.0, spread)]).unwrap();
    assert_eq!(prior.tie_probability(), 1.0 / 16.0);
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let atoms = (0..10_000).filter(|_| prior.sample(&mut rng) == 2.0).count();
    assert!(atoms.abs_diff(2500) < 170);
    assert!(Prior::mixture([]).is_err());
}
