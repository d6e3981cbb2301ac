//! Counts of binary answers.

use std::ops::AddAssign;

use noisy_newton_observer::Stream;
use rand::RngExt;
use rand_distr::Poisson;

/// How many of some trials were answered "yes": "a is heavier", or "causal".
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tally {
    /// The number of yes answers. It may be an expected, fractional number.
    pub yes: f64,
    /// The number of trials.
    pub trials: f64,
}

impl Tally {
    /// One trial on which the answer is yes with probability `p`.
    pub fn expected(p: f64) -> Self {
        Self { yes: p, trials: 1.0 }
    }

    /// The share of yes answers.
    pub fn proportion(self) -> f64 {
        self.yes / self.trials
    }

    /// The same trials, counting the other answer.
    pub fn reversed(self) -> Self {
        Self { yes: self.trials - self.yes, ..self }
    }

    /// A bootstrap resample, in which each trial comes a Poisson number of times with mean one
    /// (Hanley & MacGibbon, 2006). So single trials and their counts are resampled alike.
    pub fn resampled(self, rng: &mut Stream) -> Self {
        let yes = poisson(self.yes, rng);
        Self { yes, trials: yes + poisson(self.reversed().yes, rng) }
    }

    /// The negative log likelihood in nats, with no binomial coefficient, when the two answers have
    /// the probabilities `[yes, no]`.
    pub fn nll(self, [p_yes, p_no]: [f64; 2]) -> f64 {
        let cost = |count: f64, p: f64| if count > 0.0 { -count * p.ln() } else { 0.0 };
        cost(self.yes, p_yes) + cost(self.trials - self.yes, p_no)
    }

    /// The least negative log likelihood that any one probability gives.
    pub fn least_nll(self) -> f64 {
        self.nll([self.proportion(), self.reversed().proportion()])
    }
}

pub(crate) fn poisson(mean: f64, rng: &mut Stream) -> f64 {
    Poisson::new(mean).map_or(0.0, |law| rng.sample(law))
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.yes += other.yes;
        self.trials += other.trials;
    }
}

impl std::iter::Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |mut sum, tally| {
            sum += tally;
            sum
        })
    }
}
