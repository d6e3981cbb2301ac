//! Responses, gathered by stimulus so that each distinct stimulus is predicted once.

use std::ops::AddAssign;

use noisy_newton_observer::{Stimulus, Task, merge_identical};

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

/// What people answered.
#[derive(Clone, Debug, PartialEq)]
pub enum Responses {
    /// A tally for each distinct stimulus.
    Choices(Vec<Tally>),
}

/// Trials of one task.
#[derive(Clone, Debug, PartialEq)]
pub struct Dataset {
    pub(crate) task: Task,
    pub(crate) stimuli: Vec<Stimulus>,
    /// For each stimulus, the first row that shows it.
    pub(crate) first_rows: Vec<usize>,
    pub(crate) responses: Responses,
}

impl Dataset {
    /// Binary answers, as (row, stimulus, tally). The row only names a trial in errors.
    pub fn of_choices(
        task: Task,
        trials: impl Iterator<Item = (usize, Stimulus, Tally)> + Clone,
    ) -> Self {
        let (stimuli, places) = merge_identical(trials.clone().map(|(_, stimulus, _)| stimulus));
        let mut tallies = vec![Tally::default(); stimuli.len()];
        let mut first_rows = Vec::with_capacity(stimuli.len());
        for ((row, _, tally), place) in trials.zip(places) {
            tallies[place] += tally;
            if place == first_rows.len() {
                first_rows.push(row);
            }
        }
        Self { task, stimuli, first_rows, responses: Responses::Choices(tallies) }
    }

    /// The number of trials.
    pub fn trials(&self) -> f64 {
        match &self.responses {
            Responses::Choices(tallies) => tallies.iter().map(|tally| tally.trials).sum(),
        }
    }
}
