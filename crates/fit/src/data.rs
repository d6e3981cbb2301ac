//! Responses, gathered by stimulus so that each distinct stimulus is predicted once.

use noisy_newton_observer::{Stimulus, Stream, Task, merge_identical};

use crate::likelihood::ratings::{Rating, Ratings};
use crate::likelihood::{Point, choices};
use crate::optimise::Curvature;
use crate::tally::poisson;
use crate::{RatingScale, Tally, with_lapse};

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

/// What a model makes of one row of trials.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scored {
    /// The row.
    pub row: usize,
    /// The chance of a yes, or the mean rating.
    pub expected: f64,
    /// The log likelihood of its answers.
    pub log_likelihood: f64,
}

/// Trials of one task.
#[derive(Clone, Debug, PartialEq)]
pub struct Dataset {
    pub(crate) task: Task,
    pub(crate) stimuli: Vec<Stimulus>,
    /// For each stimulus, the first row that shows it.
    pub(crate) first_rows: Vec<usize>,
    pub(crate) responses: Responses,
    /// Each row of binary answers, with the place of its stimulus.
    rows: Vec<(usize, usize, Tally)>,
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
        data.rows =
            trials.zip(places).map(|((row, _, tally), place)| (row, place, tally)).collect();
        data.rows.iter().for_each(|&(_, place, tally)| tallies[place] += tally);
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
            .map(|((person, &(row, _, value)), stimulus)| Rating { row, stimulus, person, value })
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
        let responses = Responses::Choices(Vec::new());
        (Self { task, stimuli, first_rows, responses, rows: Vec::new() }, places)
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
        Self { task: self.task, stimuli, first_rows, responses, rows: Vec::new() }
    }

    /// A bootstrap resample of the trials.
    pub fn resampled(&self, rng: &mut Stream) -> Self {
        let responses = match &self.responses {
            Responses::Choices(tallies) => {
                Responses::Choices(tallies.iter().map(|tally| tally.resampled(rng)).collect())
            }
            Responses::Ratings(all) => {
                let repeated = |&rating| std::iter::repeat_n(rating, poisson(1.0, rng) as usize);
                let ratings = all.ratings.iter().flat_map(repeated).collect();
                Responses::Ratings(Ratings { ratings, people: all.people.clone(), ..*all })
            }
        };
        let (stimuli, first_rows) = (self.stimuli.clone(), self.first_rows.clone());
        Self { task: self.task, stimuli, first_rows, responses, rows: Vec::new() }
    }

    /// `own` is the lapse rate, then every rater's parameters.
    pub(crate) fn score_rows(&self, log_odds: &[f64], own: &[f64]) -> Vec<Scored> {
        let score = |&(row, place, tally): &(usize, usize, Tally)| Scored {
            row,
            expected: with_lapse(log_odds[place], own[0]),
            log_likelihood: -choices::nll(tally, choices::chances(log_odds[place]), own[0]),
        };
        match &self.responses {
            Responses::Choices(_) => self.rows.iter().map(score).collect(),
            Responses::Ratings(ratings) => ratings.score_rows(log_odds, own),
        }
    }

    /// Adds each row's gradient to that of its group.
    pub(crate) fn add_gradients(
        &self,
        point: &Point,
        group_of: impl Fn(usize) -> usize,
        groups: &mut [Curvature],
    ) {
        for &(row, stimulus, tally) in &self.rows {
            point.add_choices(stimulus, tally, &mut groups[group_of(row)]);
        }
        if let Responses::Ratings(all) = &self.responses {
            all.ratings
                .iter()
                .for_each(|it| all.add_curvature(it, point, &mut groups[group_of(it.row)]));
        }
    }

    /// The negative log likelihood of blind guessing.
    pub fn chance_nll(&self) -> f64 {
        self.trials()
            * match &self.responses {
                Responses::Choices(_) => 2f64.ln(),
                Responses::Ratings(ratings) => ratings.scale.points().ln(),
            }
    }

    /// The negative log likelihood of the saturated model, which gives each answer to a stimulus
    /// the very share that it had, and that model's number of parameters.
    pub fn saturated(&self) -> (f64, usize) {
        match &self.responses {
            Responses::Choices(tallies) => {
                (tallies.iter().map(|tally| tally.least_nll()).sum(), tallies.len())
            }
            Responses::Ratings(ratings) => ratings.saturated(),
        }
    }

    /// The number of trials.
    pub fn trials(&self) -> f64 {
        match &self.responses {
            Responses::Choices(tallies) => tallies.iter().map(|tally| tally.trials).sum(),
            Responses::Ratings(ratings) => ratings.ratings.len() as f64,
        }
    }
}
