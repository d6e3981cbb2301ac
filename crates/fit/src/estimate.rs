//! The result of a fit, and how far each estimate can be trusted.

use std::fmt;

use nalgebra::DMatrix;
use noisy_newton_observer::Parameter;

use crate::optimise::{Objective, Optimum};
use crate::stats::Z_95;
use crate::{FitError, Problem, criteria};

/// What the data say about one parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It was not fitted.
    Fixed,
    /// The data locate it within its range.
    Estimated,
    /// The likelihood is greatest at an end of its range.
    AtBound,
    /// The data hardly tell one end of its range from the other, alone or along a ridge.
    NotIdentified,
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Fixed => "fixed",
            Self::Estimated => "estimated",
            Self::AtBound => "at-bound",
            Self::NotIdentified => "not-identified",
        })
    }
}

/// One parameter of a fit.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    /// The parameter, with its fitted value.
    pub parameter: Parameter,
    /// What the data say about it.
    pub standing: Standing,
}

/// A model at the maximum of its likelihood.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    /// Every parameter, free or fixed.
    pub estimates: Vec<Estimate>,
    /// The negative log likelihood in nats, summed over trials.
    pub nll: f64,
    /// The number of trials.
    pub trials: f64,
    /// Whether the search ended because there was nothing left to gain.
    pub converged: bool,
}

impl Fit {
    pub(crate) fn new(
        problem: &Problem,
        Optimum { values, nll, converged }: Optimum,
    ) -> Result<Self, FitError> {
        let smooth = problem.smooth_places();
        let information =
            problem.curvature(&values, &problem.nll(&values)?.1, &smooth, false)?.information;
        let ranges: Vec<f64> =
            smooth.iter().map(|&place| problem.parameters()[place].search_width()).collect();
        // In units of the ranges. The small ridge gives a flat direction a huge error, and not none.
        let scaled = DMatrix::from_fn(smooth.len(), smooth.len(), |n, m| {
            information[(n, m)] * ranges[n] * ranges[m] + 1e-4 * f64::from(n == m)
        });
        let covariance = scaled.cholesky().map(|factors| factors.inverse());
        let estimate = |(place, parameter): (usize, &Parameter)| {
            let slot = smooth.iter().position(|&free| free == place);
            let error = slot
                .map(|n| covariance.as_ref().map_or(f64::INFINITY, |matrix| matrix[(n, n)].sqrt()));
            let standing = if !parameter.free {
                Standing::Fixed
            } else if parameter.search.contains(&values[place]) {
                Standing::AtBound
            } else if error.is_some_and(|error| 2.0 * Z_95 * error > 1.0) {
                Standing::NotIdentified
            } else {
                Standing::Estimated
            };
            Estimate {
                parameter: Parameter { value: values[place], ..parameter.clone() },
                standing,
            }
        };
        let estimates = problem.parameters().iter().enumerate().map(estimate).collect();
        Ok(Self { estimates, nll, trials: problem.trials(), converged })
    }

    /// The number of free parameters.
    pub fn parameters(&self) -> usize {
        self.estimates.iter().filter(|estimate| estimate.parameter.free).count()
    }

    /// Akaike's information criterion.
    pub fn aic(&self) -> f64 {
        criteria::aic(self.nll, self.parameters())
    }

    /// The fitted values, in the order of the parameters.
    pub fn values(&self) -> Vec<f64> {
        self.estimates.iter().map(|estimate| estimate.parameter.value).collect()
    }
}
