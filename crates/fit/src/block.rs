//! One prepared model with one set of trials: predictions, their slopes, and the likelihood.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};

use noisy_newton_observer::probability::logistic;
use noisy_newton_observer::{Parameter, Prepared};

use crate::likelihood::Slopes;
use crate::{Dataset, FitError};

/// The finite-difference step, as a share of a parameter's search range. It is far above the
/// quadrature's noise and far below any standard error.
const DIFFERENCE_STEP: f64 = 3e-4;

/// The log-odds of each distinct stimulus.
pub type LogOdds = Arc<[f64]>;

/// Values here are the block's own: the observer's parameters, the lapse rate, then the raters'.
pub struct Block<'a> {
    pub label: String,
    pub data: Cow<'a, Dataset>,
    pub model: Arc<Prepared>,
    pub parameters: Vec<Parameter>,
    /// The place of each parameter among those of the whole problem.
    pub places: Vec<usize>,
    latest: Mutex<Latest>,
}

/// What is known at the observer's latest values. It serves again if only the response process has
/// changed, and for the errors at the end of a fit.
#[derive(Default)]
struct Latest {
    values: Vec<f64>,
    known: Vec<(Wanted, LogOdds)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    LogOdds,
    Slopes { place: usize, precise: bool },
}

impl<'a> Block<'a> {
    pub fn new(label: &str, model: Arc<Prepared>, data: &'a Dataset) -> Self {
        let parameters = [model.parameters.clone(), data.responses.parameters()].concat();
        let (places, latest) = (Vec::new(), Mutex::default());
        Self { label: label.into(), data: Cow::Borrowed(data), model, parameters, places, latest }
    }

    pub fn to_owned(&self) -> Block<'static> {
        Block {
            label: self.label.clone(),
            data: Cow::Owned(self.data.clone().into_owned()),
            model: self.model.clone(),
            parameters: self.parameters.clone(),
            places: self.places.clone(),
            latest: Mutex::default(),
        }
    }

    /// The place of the lapse rate, with which the response process's parameters start.
    pub fn lapse(&self) -> usize {
        self.model.parameters.len() - 1
    }

    /// The block's own values among all of the problem's.
    pub fn own(&self, values: &[f64]) -> Vec<f64> {
        self.places.iter().map(|&place| values[place]).collect()
    }

    pub fn log_odds(&self, values: &[f64]) -> Result<LogOdds, FitError> {
        self.remembered(values, Wanted::LogOdds, || self.predict(values))
    }

    fn remembered(
        &self,
        values: &[f64],
        wanted: Wanted,
        compute: impl FnOnce() -> Result<LogOdds, FitError>,
    ) -> Result<LogOdds, FitError> {
        let latest = || {
            let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
            if latest.values != values[..self.lapse()] {
                *latest = Latest { values: values[..self.lapse()].to_vec(), known: Vec::new() };
            }
            latest
        };
        if let Some((_, known)) = latest().known.iter().find(|(what, _)| *what == wanted) {
            return Ok(known.clone());
        }
        let computed = compute()?;
        latest().known.push((wanted, computed.clone()));
        Ok(computed)
    }

    fn predict(&self, values: &[f64]) -> Result<LogOdds, FitError> {
        let outcomes = self.model.predict(&self.data.stimuli, values)?;
        (outcomes.into_iter().zip(&self.data.first_rows))
            .map(|(outcome, &row)| {
                Ok(outcome.map_err(|reason| FitError::Declined { row, reason })?.log_odds)
            })
            .collect()
    }

    /// The negative log likelihood of each stimulus's responses.
    pub fn nlls(&self, values: &[f64], log_odds: &[f64]) -> Vec<f64> {
        self.data.responses.nlls(log_odds, &values[self.lapse()..])
    }

    /// The slopes in each of the observer's parameters that has a slot.
    pub fn all_slopes(
        &self,
        values: &[f64],
        log_odds: &LogOdds,
        slots: &[Option<usize>],
        precise: bool,
    ) -> Result<Vec<Slopes>, FitError> {
        let slopes = |(place, slot): (usize, usize)| {
            let compute = || Ok(self.slopes(values, log_odds, place, precise)?.into());
            Ok(Slopes {
                slot,
                per_stimulus: self.remembered(
                    values,
                    Wanted::Slopes { place, precise },
                    compute,
                )?,
            })
        };
        (0..self.lapse()).filter_map(|place| Some((place, slots[place]?))).map(slopes).collect()
    }

    /// The change in each probability per unit of one parameter's position on its scale.
    fn slopes(
        &self,
        values: &[f64],
        log_odds: &LogOdds,
        place: usize,
        precise: bool,
    ) -> Result<Vec<f64>, FitError> {
        let parameter = &self.parameters[place];
        if let Some(known) = self.model.slopes(&self.data.stimuli, values, &parameter.name) {
            let of_probability =
                |(slope, &odds): (&f64, &f64)| slope * logistic(odds) * logistic(-odds);
            return Ok(known.iter().zip(log_odds.iter()).map(of_probability).collect());
        }
        let here = parameter.scale.position(values[place]);
        let moved = |change: f64| {
            let (mut moved, [lo, hi]) = (values.to_vec(), parameter.valid);
            moved[place] = parameter.scale.value(here + change).clamp(lo, hi);
            Ok::<_, FitError>((parameter.scale.position(moved[place]), self.predict(&moved)?))
        };
        let inward = (DIFFERENCE_STEP * parameter.search_width())
            .copysign(0.5 - parameter.fraction_of(values[place]));
        let (to, ahead) = moved(inward)?;
        let (from, behind) = if precise { moved(-inward)? } else { (here, log_odds.clone()) };
        // Differences are taken in the smaller tail, where they keep their precision.
        let slope = |(&before, &after): (&f64, &f64)| {
            let side = if before < 0.0 { 1.0 } else { -1.0 };
            side * (logistic(side * after) - logistic(side * before)) / (to - from)
        };
        Ok(behind.iter().zip(ahead.iter()).map(slope).collect())
    }
}
