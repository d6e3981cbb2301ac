//! Times the bare posterior on one core, under two noise laws and two priors.
//!
//! Usage: `posterior [SEED]`. It prints each case's microseconds per display and worst error in P.

use std::sync::Arc;
use std::time::Instant;

use noisy_newton_inference::{Beliefs, InitialVelocities, Posterior, Seen, Unresolved};
use noisy_newton_observer::{Stimulus, stream};
use noisy_newton_perception::Prior;
use noisy_newton_perception::noise::Additive;
use noisy_newton_perception::prior::Laplace;
use noisy_newton_physics::{Collision, mass_share};
use rand::RngExt;

type Failure = Box<dyn std::error::Error>;

/// The displays whose error is measured against the nested rule.
const CHECKED: usize = 64;

/// Displays within the ranges of Todd & Warren's two experiments, no two alike.
fn displays(seed: u64, count: usize) -> Vec<Seen> {
    let mut rng = stream(seed, "benchmark displays");
    let display = |index: usize| {
        let u_a = rng.random_range(1.91..4.45);
        let u_b = if index.is_multiple_of(2) { 0.0 } else { u_a - 6.35 };
        let ratio = 3f64.powf(rng.random_range(-1.0..1.0));
        let collision = Collision {
            u_a,
            u_b,
            mass_share: mass_share(ratio),
            restitution: rng.random_range(0.1..1.0),
        };
        Stimulus::from(collision.velocities()).seen
    };
    (0..count).map(display).collect()
}

fn probabilities(
    displays: &[Seen],
    rule: impl Fn(&Seen) -> Result<Posterior, Unresolved>,
) -> Result<Vec<f64>, Unresolved> {
    displays.iter().map(|seen| Ok(rule(seen)?.p_heavier())).collect()
}

/// Prints the best of three runs.
fn time(name: &str, beliefs: &Beliefs, displays: &[Seen]) -> Result<(), Failure> {
    let (mut seconds, mut computed) = (f64::INFINITY, Vec::new());
    for _ in 0..3 {
        let start = Instant::now();
        computed = probabilities(displays, |seen| beliefs.posterior(seen))?;
        seconds = seconds.min(start.elapsed().as_secs_f64());
    }
    let exact = probabilities(&displays[..CHECKED.min(displays.len())], |seen| {
        beliefs.posterior_by_nested_rule(seen)
    })?;
    let error = computed.iter().zip(&exact).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
    println!("{name}: {:.2} µs, error {error:.1e}", 1e6 * seconds / displays.len() as f64);
    Ok(())
}

fn main() -> Result<(), Failure> {
    let mut args = std::env::args().skip(1).filter(|arg| arg != "--bench");
    let displays = displays(args.next().map_or(Ok(1), |seed| seed.parse())?, 100_000);
    let published = Beliefs::appendix_a(2.0, 0.1, 0.15, 1.0)?;
    time("posterior", &published, &displays)?;
    let additive = Beliefs { noise: Arc::new(Additive::new(0.8)?), ..published.clone() };
    time("posterior with additive noise", &additive, &displays)?;
    let laplace = InitialVelocities::Independent(Prior::density(Laplace::new(2.0)?));
    time(
        "posterior with a Laplace prior",
        &Beliefs { initial: laplace, ..published },
        &displays[..10_000],
    )?;
    Ok(())
}
