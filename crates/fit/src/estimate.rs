//! The result of a fit, and how far each estimate can be trusted.

use std::fmt;

use noisy_newton_observer::Parameter;

use crate::optimise::Optimum;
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
    /// The standard error of its position on its scale. A fixed or stepped parameter has none.
    pub error: Option<f64>,
}

impl Estimate {
    /// The standard error of the value itself, by the delta method.
    pub fn standard_error(&self) -> Option<f64> {
        Some(self.error? * self.parameter.scale.stretch(self.parameter.value))
    }

    /// The values within so many errors of the estimate on its scale, as far as they were searched.
    pub fn within(&self, errors: f64) -> Option<[f64; 2]> {
        let (it, reach) = (&self.parameter, errors * self.error? / self.parameter.search_width());
        Some([-reach, reach].map(|change| it.at_fraction(it.fraction_of(it.value) + change)))
    }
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
        let covariance = problem.covariance(&values)?;
        let estimate = |(place, parameter): (usize, &Parameter)| {
            let error =
                smooth.iter().position(|&free| free == place).map(|n| covariance[(n, n)].sqrt());
            let standing = if !parameter.free {
                Standing::Fixed
            } else if parameter.search.contains(&values[place]) {
                Standing::AtBound
            } else if error.is_some_and(|error| 2.0 * Z_95 * error > parameter.search_width()) {
                Standing::NotIdentified
            } else {
                Standing::Estimated
            };
            Estimate {
                parameter: Parameter { value: values[place], ..parameter.clone() },
                standing,
                error,
            }
        };
        let estimates = problem.parameters().iter().enumerate().map(estimate).collect();
        Ok(Self { estimates, nll, trials: problem.trials(), converged })
    }

    /// The number of free parameters.
    pub fn parameters(&self) -> usize {
        self.fitted().filter(|parameter| parameter.free).count()
    }

    /// Akaike's information criterion.
    pub fn aic(&self) -> f64 {
        criteria::aic(self.nll, self.parameters())
    }

    /// The parameters with their fitted values.
    pub fn fitted(&self) -> impl Iterator<Item = &Parameter> {
        self.estimates.iter().map(|estimate| &estimate.parameter)
    }

    /// The fitted values, in the order of the parameters.
    pub fn values(&self) -> Vec<f64> {
        self.fitted().map(|parameter| parameter.value).collect()
    }
}
