//! The bootstrap (Efron & Tibshirani, 1993).

use noisy_newton_observer::{Stream, stream};
use rand::RngExt;
use rayon::prelude::*;

/// The middle 95% of a statistic over resamples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    /// The 2.5th and 97.5th percentiles, if any resample had a value.
    pub ends: Option<[f64; 2]>,
    /// The resamples that had no value, and so do not enter the percentiles.
    pub failed: usize,
}

impl Interval {
    /// The interval of these values.
    pub fn of(values: impl IntoIterator<Item = Option<f64>>) -> Self {
        let mut failed = 0;
        let mut values: Vec<f64> = values
            .into_iter()
            .inspect(|value| failed += usize::from(value.is_none()))
            .flatten()
            .collect();
        values.sort_by(f64::total_cmp);
        let quantile = |share: f64| {
            let rank = share * (values.len() - 1) as f64;
            let (below, above) = (values[rank.floor() as usize], values[rank.ceil() as usize]);
            below + rank.fract() * (above - below)
        };
        Self { ends: (!values.is_empty()).then(|| [quantile(0.025), quantile(0.975)]), failed }
    }
}

/// A statistic of each of `draws` resamples of `units`, such as participants, with replacement.
///
/// Each resample has its own stream, named after `name`.
pub fn resample<U: Sync, T: Send>(
    units: &[U],
    draws: usize,
    seed: u64,
    name: &str,
    statistic: impl Fn(&[&U]) -> T + Sync,
) -> Vec<T> {
    repeat(draws, seed, name, |rng| statistic(&with_replacement(units, rng)))
}

/// What `draw` makes of each of so many random streams, named after `name`.
pub fn repeat<T: Send>(
    draws: usize,
    seed: u64,
    name: &str,
    draw: impl Fn(&mut Stream) -> T + Sync,
) -> Vec<T> {
    let one = |index: usize| draw(&mut stream(seed, &format!("bootstrap {name} {index}")));
    (0..draws).into_par_iter().map(one).collect()
}

/// As many of `units` as there are, drawn with replacement.
pub fn with_replacement<'a, U>(units: &'a [U], rng: &mut Stream) -> Vec<&'a U> {
    units.iter().map(|_| &units[rng.random_range(0..units.len())]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_of_a_mean_matches_its_standard_error() {
        let units: Vec<f64> = (0..200).map(|n| f64::from(n % 2)).collect();
        let means = resample(&units, 4000, 1, "mean", |drawn| {
            Some(drawn.iter().copied().sum::<f64>() / 200.0)
        });
        let [lo, hi] = Interval::of(means).ends.unwrap();
        let half_width = 1.96 * 0.5 / 200f64.sqrt();
        assert!((lo - (0.5 - half_width)).abs() < 0.008 && (hi - (0.5 + half_width)).abs() < 0.008);
        assert_eq!(Interval::of([None, Some(1.0)]), Interval { ends: Some([1.0, 1.0]), failed: 1 });
    }
}
