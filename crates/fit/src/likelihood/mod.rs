//! From a model's probabilities to the likelihood of responses, in the same way for every model.

pub(crate) mod choices;
pub(crate) mod ratings;

use noisy_newton_observer::Parameter;
use noisy_newton_observer::probability::logistic;

use crate::optimise::Curvature;
use crate::{Responses, Tally};

/// The probability of "yes" from an observer who tosses a coin on a share `lapse` of trials.
pub fn with_lapse(log_odds: f64, lapse: f64) -> f64 {
    choices::lapsed(logistic(log_odds), lapse)
}

/// How each stimulus's probability changes with one of the model's parameters.
pub(crate) struct Slopes {
    /// The parameter's place in the [`Curvature`].
    pub slot: usize,
    pub per_stimulus: std::sync::Arc<[f64]>,
}

/// A point at which the likelihood's slopes are wanted.
pub(crate) struct Point<'a> {
    pub log_odds: &'a [f64],
    pub slopes: &'a [Slopes],
    /// The lapse rate, then every rater's parameters.
    pub own: &'a [f64],
    /// Their places in the [`Curvature`], where they are free.
    pub own_slots: &'a [Option<usize>],
}

impl Point<'_> {
    pub fn add_choices(&self, stimulus: usize, tally: Tally, curvature: &mut Curvature) {
        let slopes = self.slopes.iter().map(|it| (it.slot, it.per_stimulus[stimulus]));
        let (chances, lapse) =
            (choices::chances(self.log_odds[stimulus]), (self.own[0], self.own_slots[0]));
        choices::add_curvature(tally, chances, slopes, lapse, curvature);
    }
}

impl Responses {
    /// The parameters that follow the lapse rate.
    pub(crate) fn parameters(&self) -> Vec<Parameter> {
        match self {
            Self::Choices(_) => Vec::new(),
            Self::Ratings(ratings) => {
                ratings.people.iter().flat_map(|person| ratings.scale.parameters(person)).collect()
            }
        }
    }

    /// The negative log likelihood of each stimulus's responses. `own` starts with the lapse rate.
    pub(crate) fn nlls(&self, log_odds: &[f64], own: &[f64]) -> Vec<f64> {
        match self {
            Self::Choices(tallies) => tallies
                .iter()
                .zip(log_odds)
                .map(|(&tally, &log_odds)| choices::nll(tally, choices::chances(log_odds), own[0]))
                .collect(),
            Self::Ratings(ratings) => {
                let mut nlls = vec![0.0; log_odds.len()];
                ratings
                    .ratings
                    .iter()
                    .zip(ratings.nlls(log_odds, own))
                    .for_each(|(rating, nll)| nlls[rating.stimulus] += nll);
                nlls
            }
        }
    }

    /// Adds the gradient and information.
    pub(crate) fn add_curvature(&self, point: &Point, curvature: &mut Curvature) {
        match self {
            Self::Ratings(all) => {
                all.ratings.iter().for_each(|it| all.add_curvature(it, point, curvature))
            }
            Self::Choices(tallies) => {
                tallies
                    .iter()
                    .enumerate()
                    .for_each(|(place, &it)| point.add_choices(place, it, curvature));
            }
        }
    }
}
