//! Responses, gathered by stimulus so that each distinct stimulus is predicted once.

use std::ops::AddAssign;

use noisy_newton_observer::{Stimulus, Task, merge_identical};

use crate::RatingScale;
use crate::likelihood::ratings::{Rating, Ratings};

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
    /// Each rating, with who gave it.
    Ratings(Ratings),
}

/// A row, its stimulus and its rating.
type RatedTrial = (usize, Stimulus, f64);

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
        let (mut data, places) =
            Self::unanswered(task, trials.clone().map(|(row, stimulus, _)| (row, stimulus)));
        let mut tallies = vec![Tally::default(); data.stimuli.len()];
        trials.zip(places).for_each(|((.., tally), place)| tallies[place] += tally);
        data.responses = Responses::Choices(tallies);
        data
    }

    /// Each named person's ratings, as (row, stimulus, rating).
    pub fn of_ratings(
        task: Task,
        scale: RatingScale,
        people: Vec<(String, Vec<RatedTrial>)>,
    ) -> Self {
        let trials = people
            .iter()
            .enumerate()
            .flat_map(|(person, (_, trials))| trials.iter().map(move |trial| (person, trial)));
        let (mut data, places) =
            Self::unanswered(task, trials.clone().map(|(_, &(row, stimulus, _))| (row, stimulus)));
        let ratings = trials
            .zip(places)
            .map(|((person, &(.., value)), stimulus)| Rating { stimulus, person, value })
            .collect();
        data.responses = Responses::Ratings(Ratings {
            scale,
            ratings,
            people: people.into_iter().map(|(name, _)| name).collect(),
        });
        data
    }

    /// The distinct stimuli, and each trial's place among them.
    fn unanswered(
        task: Task,
        trials: impl Iterator<Item = (usize, Stimulus)> + Clone,
    ) -> (Self, Vec<usize>) {
        let (stimuli, places) = merge_identical(trials.clone().map(|(_, stimulus)| stimulus));
        let mut first_rows = Vec::with_capacity(stimuli.len());
        for ((row, _), &place) in trials.zip(&places) {
            if place == first_rows.len() {
                first_rows.push(row);
            }
        }
        (Self { task, stimuli, first_rows, responses: Responses::Choices(Vec::new()) }, places)
    }

    /// The trials of about one in `stride` of the stimuli, scattered so as to follow no pattern in them.
    pub(crate) fn thinned(&self, stride: usize) -> Self {
        let golden = (5f64.sqrt() - 1.0) / 2.0;
        let kept: Vec<usize> = (0..self.stimuli.len())
            .filter(|&index| (index as f64 * golden).fract() * (stride as f64) < 1.0)
            .collect();
        let responses = match &self.responses {
            Responses::Choices(tallies) => {
                Responses::Choices(kept.iter().map(|&index| tallies[index]).collect())
            }
            Responses::Ratings(all) => {
                let renumber = |rating: &Rating| {
                    Some(Rating { stimulus: kept.binary_search(&rating.stimulus).ok()?, ..*rating })
                };
                Responses::Ratings(Ratings {
                    ratings: all.ratings.iter().filter_map(renumber).collect(),
                    people: all.people.clone(),
                    ..*all
                })
            }
        };
        let (stimuli, first_rows) =
            kept.iter().map(|&index| (self.stimuli[index], self.first_rows[index])).unzip();
        Self { task: self.task, stimuli, first_rows, responses }
    }

    /// The number of trials.
    pub fn trials(&self) -> f64 {
        match &self.responses {
            Responses::Choices(tallies) => tallies.iter().map(|tally| tally.trials).sum(),
            Responses::Ratings(ratings) => ratings.ratings.len() as f64,
        }
    }
}
