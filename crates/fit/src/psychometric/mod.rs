//! Psychometric curves: a cumulative Gaussian with a constant probability of guessing.
//!
//! P(yes) = lapse/2 + (1 − lapse) Φ((x − location) / scale).

mod levels;
mod limits;

pub use levels::Levels;
use noisy_newton_observer::probability::{normal_density, normal_log_odds};
use noisy_newton_observer::{LAPSE, Parameter};

use crate::FitError;
use crate::likelihood::choices;
use crate::optimise::{Curvature, Objective, best, minimise};

/// The limit on the intercept and slope over levels scaled to ±1. A steeper curve is a step.
const STEEPEST: f64 = 1e4;
/// The greatest lapse rate that is fitted. Beyond it, a curve is mostly guessing.
pub const MOST_LAPSE: f64 = 0.5;

/// What kind of answer the data allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// A curve whose location lies among the tested levels.
    Converged,
    /// A curve whose location lies beyond the tested levels.
    Extrapolated,
    /// A curve with as many lapses as are allowed.
    LapseAtBound,
    /// The search ended before the maximum.
    NotConverged,
    /// No curve beats a step, so the scale has no estimate.
    Step,
    /// No curve beats a constant, so there is no location.
    Flat,
}

impl std::fmt::Display for Status {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Self::Converged => "converged",
            Self::Extrapolated => "extrapolated: the location is beyond the tested levels",
            Self::LapseAtBound => "at-bound: the lapse rate is at its limit",
            Self::NotConverged => "not-converged",
            Self::Step => "no-estimate: a step fits as well as any curve",
            Self::Flat => "no-estimate: a constant fits as well as any curve",
        })
    }
}

/// A fitted curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Curve {
    /// Where the curve crosses one half: the point of subjective equality.
    pub location: f64,
    /// The Gaussian's standard deviation; negative if the curve falls.
    pub scale: f64,
    /// The probability of guessing.
    pub lapse: f64,
}

/// The result of fitting a curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurveFit {
    /// The curve, if one has finite parameters.
    pub curve: Option<Curve>,
    /// The negative log likelihood of the curve, or of the step or constant that is as good.
    pub nll: f64,
    /// What kind of answer it is.
    pub status: Status,
}

impl CurveFit {
    /// The point of subjective equality, if there is one.
    pub fn location(&self) -> Option<f64> {
        self.curve.map(|curve| curve.location)
    }
}

/// Fits a curve by maximum likelihood, with the lapse rate between the given bounds.
/// They may be equal.
pub fn fit(levels: &Levels, lapse: [f64; 2]) -> Result<CurveFit, FitError> {
    let [lo, hi] = levels.range().ok_or(FitError::NoTrials)?;
    let flat =
        CurveFit { curve: None, nll: limits::best_constant(levels, lapse), status: Status::Flat };
    if lo == hi {
        return Ok(flat);
    }
    let probit = Probit { levels, centre: (lo + hi) / 2.0, half_range: (hi - lo) / 2.0 };
    let line = |name| Parameter::linear(name, "", 0.0, [-STEEPEST, STEEPEST]);
    let parameters =
        [line("intercept"), line("slope"), Parameter::linear(LAPSE, "", lapse[0], lapse)];

    // Without lapses the likelihood is concave. With them, a shallow curve that rarely lapses and a
    // steep one that often does can both be maxima, so the search starts from each.
    let mut optimum = minimise(&probit, &parameters, &[0, 1], &[0.0, 0.0, lapse[0]])?;
    if lapse[0] < lapse[1] {
        let descend = |(steepness, share): (f64, f64)| {
            let start = [
                steepness * optimum.values[0],
                steepness * optimum.values[1],
                parameters[2].at_fraction(share),
            ];
            minimise(&probit, &parameters, &[0, 1, 2], &start)
        };
        let optima = [descend((1.0, 0.04))?, descend((2.5, 0.4))?, optimum.clone()];
        optimum = best(optima).unwrap_or(optimum);
    }
    let step =
        CurveFit { curve: None, nll: limits::best_step(levels, lapse), status: Status::Step };
    if let Some(limit) =
        [flat, step].into_iter().find(|limit| limit.nll <= optimum.nll.min(step.nll) + 1e-6)
    {
        return Ok(limit);
    }
    let scale = probit.half_range / optimum.values[1];
    let curve = Curve {
        location: probit.centre - optimum.values[0] * scale,
        scale,
        lapse: optimum.values[2],
    };
    let status = if !optimum.converged {
        Status::NotConverged
    } else if !(lo..=hi).contains(&curve.location) {
        Status::Extrapolated
    } else if lapse[0] < lapse[1] && curve.lapse == lapse[1] {
        Status::LapseAtBound
    } else {
        Status::Converged
    };
    Ok(CurveFit { curve: Some(curve), nll: optimum.nll, status })
}

/// The curve as Φ(intercept + slope × scaled level), which passes smoothly from rising to falling.
struct Probit<'a> {
    levels: &'a Levels,
    centre: f64,
    half_range: f64,
}

impl Probit<'_> {
    fn scaled(&self, level: f64) -> f64 {
        (level - self.centre) / self.half_range
    }
}

impl Objective for Probit<'_> {
    type Work = Vec<f64>;
    const RESOLUTION: f64 = 1e-11;

    fn nll(&self, values: &[f64]) -> Result<(f64, Vec<f64>), FitError> {
        let deviates =
            self.levels.iter().map(|(level, _)| values[0] + values[1] * self.scaled(level));
        let log_odds: Vec<f64> = deviates.map(normal_log_odds).collect();
        let nlls = self
            .levels
            .iter()
            .zip(&log_odds)
            .map(|((_, tally), &odds)| choices::nll(tally, odds, values[2]));
        Ok((nlls.sum(), log_odds))
    }

    fn curvature(
        &self,
        values: &[f64],
        log_odds: &Vec<f64>,
        free: &[usize],
        _precise: bool,
    ) -> Result<Curvature, FitError> {
        let mut curvature = Curvature::zeros(free.len());
        for ((level, tally), &log_odds) in self.levels.iter().zip(log_odds) {
            let density = normal_density(values[0] + values[1] * self.scaled(level));
            let slopes = [(0, density), (1, density * self.scaled(level))].into_iter();
            choices::add_curvature(
                tally,
                log_odds,
                slopes,
                (values[2], free.get(2).copied()),
                &mut curvature,
            );
        }
        Ok(curvature)
    }
}
