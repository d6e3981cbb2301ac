//! Psychometric curves, with a constant probability of guessing.
//!
//! P(yes) = lapse/2 + (1 − lapse) (floor + (1 − floor) F((x − location) / scale)), where the floor
//! is ½ for a choice between two and otherwise 0.

mod family;
mod levels;
mod limits;

pub use family::{Family, Sigmoid};
pub use levels::Levels;
use noisy_newton_observer::{LAPSE, Parameter};

use crate::likelihood::choices;
use crate::optimise::{Curvature, Objective, Optimum, best, minimise};
use crate::{FitError, Tally};

/// The limit on the intercept and slope over levels scaled to ±1. A steeper curve is a step.
const STEEPEST: f64 = 1e4;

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
    /// Where F is one half: for yes and no, the point of subjective equality.
    pub location: f64,
    /// The unit of F's argument; negative if the curve falls.
    pub scale: f64,
    /// The probability of guessing.
    pub lapse: f64,
}

impl Curve {
    /// The level at which the curve has the probability `p`, if it ever does.
    pub fn threshold(&self, family: Family, p: f64) -> Option<f64> {
        let attentive = (p - self.lapse / 2.0) / (1.0 - self.lapse);
        let z = family.sigmoid.inverse((attentive - family.floor()) / (1.0 - family.floor()))?;
        Some(self.location + z * self.scale)
    }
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

/// Fits a curve by maximum likelihood.
pub fn fit(levels: &Levels, family: Family) -> Result<CurveFit, FitError> {
    refit(levels, family, None)
}

/// The same, but starting from `near` alone if it is given, as for a resample of its trials.
pub fn refit(levels: &Levels, family: Family, near: Option<Curve>) -> Result<CurveFit, FitError> {
    let lapse = family.lapse;
    let [lo, hi] = levels.range().ok_or(FitError::NoTrials)?;
    let flat =
        CurveFit { curve: None, nll: limits::best_constant(levels, family), status: Status::Flat };
    if lo == hi {
        return Ok(flat);
    }
    let line = Line {
        levels,
        family,
        resolution: if near.is_some() { 1e-5 } else { 1e-11 },
        centre: (lo + hi) / 2.0,
        half_range: (hi - lo) / 2.0,
    };
    let coefficient = |name| Parameter::linear(name, "", 0.0, [-STEEPEST, STEEPEST]);
    let parameters = [
        coefficient("intercept"),
        coefficient("slope"),
        Parameter::linear(LAPSE, "", lapse[0], lapse),
    ];

    let optimum = match near {
        None => line.search(&parameters)?,
        Some(Curve { location, scale, lapse }) => {
            let free = if family.lapse[0] < family.lapse[1] { &[0, 1, 2][..] } else { &[0, 1] };
            minimise(
                &line,
                &parameters,
                free,
                &[(line.centre - location) / scale, line.half_range / scale, lapse],
            )?
        }
    };
    let step =
        CurveFit { curve: None, nll: limits::best_step(levels, family), status: Status::Step };
    if let Some(limit) =
        [flat, step].into_iter().find(|limit| limit.nll <= optimum.nll.min(step.nll) + 1e-6)
    {
        // One start may have missed a better curve.
        return if near.is_some() { fit(levels, family) } else { Ok(limit) };
    }
    let scale = line.half_range / optimum.values[1];
    let curve = Curve {
        location: line.centre - optimum.values[0] * scale,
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

/// The curve as F(intercept + slope × scaled level), which passes smoothly from rising to falling.
struct Line<'a> {
    levels: &'a Levels,
    family: Family,
    resolution: f64,
    centre: f64,
    half_range: f64,
}

impl Line<'_> {
    /// Without lapses or a floor the likelihood is concave. With lapses, a shallow curve that rarely
    /// lapses and a steep one that often does can both be maxima, so the search starts from each.
    fn search(&self, parameters: &[Parameter; 3]) -> Result<Optimum, FitError> {
        let [least, most] = self.family.lapse;
        let attentive = minimise(self, parameters, &[0, 1], &[0.0, 0.0, least])?;
        if least == most {
            return Ok(attentive);
        }
        let descend = |steepness: f64, share: f64| {
            let [intercept, slope] = [0, 1].map(|place| steepness * attentive.values[place]);
            minimise(
                self,
                parameters,
                &[0, 1, 2],
                &[intercept, slope, parameters[2].at_fraction(share)],
            )
        };
        let optima = [descend(1.0, 0.04)?, descend(2.5, 0.4)?, attentive.clone()];
        Ok(best(optima).unwrap_or(attentive))
    }

    fn scaled(&self, level: f64) -> f64 {
        (level - self.centre) / self.half_range
    }
}

impl Objective for Line<'_> {
    /// At each level, both answers' probabilities before lapses, and the slope of the first.
    type Work = Vec<[f64; 3]>;

    fn resolution(&self) -> f64 {
        self.resolution
    }

    fn nll(&self, values: &[f64]) -> Result<(f64, Self::Work), FitError> {
        let (floor, mut nll) = (self.family.floor(), 0.0);
        let at_level = |(level, tally): (f64, Tally)| {
            let rising = self.family.sigmoid.at(values[0] + values[1] * self.scaled(level));
            let [yes, no, slope] = rising.map(|it| it * (1.0 - floor));
            nll += choices::nll(tally, [floor + yes, no], values[2]);
            [floor + yes, no, slope]
        };
        let work = self.levels.iter().map(at_level).collect();
        Ok((nll, work))
    }

    fn curvature(
        &self,
        values: &[f64],
        work: &Self::Work,
        free: &[usize],
        _precise: bool,
    ) -> Result<Curvature, FitError> {
        let (mut curvature, lapse) =
            (Curvature::zeros(free.len()), (values[2], free.get(2).copied()));
        for ((level, tally), &[yes, no, slope]) in self.levels.iter().zip(work) {
            let slopes = [(0, slope), (1, slope * self.scaled(level))].into_iter();
            choices::add_curvature(tally, [yes, no], slopes, lapse, &mut curvature);
        }
        Ok(curvature)
    }
}
