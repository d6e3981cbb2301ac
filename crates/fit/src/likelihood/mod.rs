//! From a model's probabilities to the likelihood of responses, in the same way for every model.

pub(crate) mod choices;
pub(crate) mod ratings;

use noisy_newton_observer::Parameter;
use noisy_newton_observer::probability::logistic;

use crate::Responses;
use crate::optimise::Curvature;

/// The probability of "yes" from an observer who tosses a coin on a share `lapse` of trials.
pub fn with_lapse(log_odds: f64, lapse: f64) -> f64 {
    choices::lapsed(logistic(log_odds), lapse)
}

/// How each stimulus's probability changes with one of the model's parameters.
pub(crate) struct Slopes {
    /// The parameter's place in the [`Curvature`].
    pub slot: usize,
    pub per_stimulus: Vec<f64>,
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

    /// Adds the gradient and information. `own_slots` gives the places of `own`, where they are free.
    pub(crate) fn add_curvature(
        &self,
        log_odds: &[f64],
        slopes: &[Slopes],
        own: &[f64],
        own_slots: &[Option<usize>],
        curvature: &mut Curvature,
    ) {
        match self {
            Self::Ratings(ratings) => {
                ratings.add_curvature(log_odds, slopes, own, own_slots, curvature)
            }
            Self::Choices(tallies) => {
                for (index, (&tally, &log_odds)) in tallies.iter().zip(log_odds).enumerate() {
                    let slopes =
                        slopes.iter().map(|slopes| (slopes.slot, slopes.per_stimulus[index]));
                    choices::add_curvature(
                        tally,
                        choices::chances(log_odds),
                        slopes,
                        (own[0], own_slots[0]),
                        curvature,
                    );
                }
            }
        }
    }
}
