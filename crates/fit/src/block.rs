//! One prepared model with one set of trials: predictions, their slopes, and the likelihood.

use std::borrow::Cow;
use std::sync::{Arc, Mutex, PoisonError};

use noisy_newton_observer::probability::logistic;
use noisy_newton_observer::{Parameter, Prepared};

use crate::likelihood::Slopes;
use crate::optimise::Curvature;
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
    /// The latest prediction, which serves again if only the response process has changed.
    latest: Mutex<Option<(Vec<f64>, LogOdds)>>,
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
        let latest = || self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let key = &values[..self.lapse()];
        if let Some((_, log_odds)) = latest().as_ref().filter(|(known, _)| known == key) {
            return Ok(log_odds.clone());
        }
        let log_odds = self.predict(values)?;
        *latest() = Some((key.to_vec(), log_odds.clone()));
        Ok(log_odds)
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

    /// Adds the gradient and information. `slots` gives each free parameter's place in `curvature`.
    pub fn add_curvature(
        &self,
        values: &[f64],
        log_odds: &LogOdds,
        slots: &[Option<usize>],
        precise: bool,
        curvature: &mut Curvature,
    ) -> Result<(), FitError> {
        let (of_model, of_response) = slots.split_at(self.lapse());
        let mut slopes = Vec::new();
        for (place, slot) in of_model.iter().enumerate() {
            if let &Some(slot) = slot {
                let per_stimulus = self.slopes(values, log_odds, place, precise)?;
                slopes.push(Slopes { slot, per_stimulus });
            }
        }
        let own = &values[self.lapse()..];
        self.data.responses.add_curvature(log_odds, &slopes, own, of_response, curvature);
        Ok(())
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
