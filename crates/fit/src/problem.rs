//! A model joined to data: the likelihood as a function of the parameters.

use std::borrow::Cow;
use std::sync::Arc;

use noisy_newton_observer::probability::logistic;
use noisy_newton_observer::{Model, Parameter, Prepared};

use crate::likelihood::Slopes;
use crate::optimise::{Curvature, Objective};
use crate::{Dataset, FitError};

/// The finite-difference step, as a share of a parameter's search range. It is far above the
/// quadrature's noise and far below any standard error.
const DIFFERENCE_STEP: f64 = 3e-4;
/// The optimiser holds a dense matrix over the free parameters.
const MOST_PARAMETERS: usize = 1000;

/// A model and the data that it is to explain.
pub struct Problem<'a> {
    pub(crate) data: &'a Dataset,
    model: Arc<Prepared>,
    parameters: Vec<Parameter>,
    pub(crate) seed: u64,
    pub(crate) on_evaluation: &'a (dyn Fn() + Sync),
}

impl<'a> Problem<'a> {
    /// Prepares `model` for `data`. The seed governs the model's own draws and the fit's starts.
    pub fn new(model: &Model, data: &'a Dataset, seed: u64) -> Result<Self, FitError> {
        let model = model.prepare(data.task, &data.stimuli, seed)?;
        if data.trials() == 0.0 {
            return Err(FitError::NoTrials);
        }
        let parameters = [model.parameters.clone(), data.responses.parameters()].concat();
        let count = parameters.iter().filter(|parameter| parameter.free).count();
        if count > MOST_PARAMETERS {
            return Err(FitError::TooManyParameters { count, limit: MOST_PARAMETERS });
        }
        Ok(Self { data, model: Arc::new(model), parameters, seed, on_evaluation: &|| () })
    }

    /// The same prepared model with some of the data.
    pub(crate) fn on<'b>(&self, data: &'b Dataset) -> Problem<'b>
    where
        'a: 'b,
    {
        Problem { data, model: self.model.clone(), parameters: self.parameters.clone(), ..*self }
    }

    /// Calls `report` after each evaluation of the likelihood.
    pub fn reporting(self, report: &'a (dyn Fn() + Sync)) -> Self {
        Self { on_evaluation: report, ..self }
    }

    /// The model's parameters, then those of the response process.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// The number of trials.
    pub fn trials(&self) -> f64 {
        self.data.trials()
    }

    /// Where the response process's parameters start, with the lapse rate.
    pub(crate) fn first_response_parameter(&self) -> usize {
        self.model.parameters.len() - 1
    }

    /// The negative log likelihood at `values`, or the trial that makes it infinite.
    pub fn nll_at(&self, values: &[f64]) -> Result<f64, FitError> {
        let nlls = self
            .data
            .responses
            .nlls(&self.log_odds(values)?, &values[self.first_response_parameter()..]);
        match nlls.iter().position(|nll| !nll.is_finite()) {
            Some(stimulus) => Err(FitError::Impossible { row: self.data.first_rows[stimulus] }),
            None => Ok(nlls.iter().sum()),
        }
    }

    fn log_odds(&self, values: &[f64]) -> Result<Vec<f64>, FitError> {
        let outcomes = self.model.predict(&self.data.stimuli, values)?;
        (self.on_evaluation)();
        (outcomes.into_iter().zip(&self.data.first_rows))
            .map(|(outcome, &row)| {
                Ok(outcome.map_err(|reason| FitError::Declined { row, reason })?.log_odds)
            })
            .collect()
    }

    /// The change in each probability per unit of one parameter's position on its scale.
    fn slopes(
        &self,
        values: &[f64],
        log_odds: &[f64],
        place: usize,
        precise: bool,
    ) -> Result<Vec<f64>, FitError> {
        let parameter = &self.parameters()[place];
        if let Some(known) = self.model.slopes(&self.data.stimuli, values, &parameter.name) {
            return Ok(known
                .iter()
                .zip(log_odds)
                .map(|(slope, &odds)| slope * logistic(odds) * logistic(-odds))
                .collect());
        }
        let fraction = parameter.fraction_of(values[place]);
        let moved = |change: f64| {
            let mut moved = values.to_vec();
            moved[place] = parameter.at_fraction(fraction + change);
            Ok::<_, FitError>((
                parameter.scale.position(moved[place]),
                Cow::Owned(self.log_odds(&moved)?),
            ))
        };
        let inward = DIFFERENCE_STEP.copysign(0.5 - fraction);
        let (to, ahead): (f64, Cow<[f64]>) = moved(inward)?;
        let (from, behind) = if precise {
            moved(-inward)?
        } else {
            (parameter.scale.position(values[place]), Cow::Borrowed(log_odds))
        };
        // Differences are taken in the smaller tail, where they keep their precision.
        let slope = |(&before, &after): (&f64, &f64)| {
            let side = if before < 0.0 { 1.0 } else { -1.0 };
            side * (logistic(side * after) - logistic(side * before)) / (to - from)
        };
        Ok(behind.iter().zip(ahead.iter()).map(slope).collect())
    }
}

impl Objective for Problem<'_> {
    type Work = Vec<f64>;
    const RESOLUTION: f64 = 5e-4;

    fn nll(&self, values: &[f64]) -> Result<(f64, Vec<f64>), FitError> {
        let log_odds = match self.log_odds(values) {
            Err(FitError::Declined { .. }) => return Ok((f64::INFINITY, Vec::new())),
            other => other?,
        };
        let own = &values[self.first_response_parameter()..];
        Ok((self.data.responses.nlls(&log_odds, own).iter().sum(), log_odds))
    }

    fn curvature(
        &self,
        values: &[f64],
        log_odds: &Vec<f64>,
        free: &[usize],
        precise: bool,
    ) -> Result<Curvature, FitError> {
        let first_own = self.first_response_parameter();
        let mut slopes = Vec::new();
        let mut own_slots = vec![None; values.len() - first_own];
        for (slot, &place) in free.iter().enumerate() {
            match place.checked_sub(first_own) {
                Some(own) => own_slots[own] = Some(slot),
                None => slopes.push(Slopes {
                    slot,
                    per_stimulus: self.slopes(values, log_odds, place, precise)?,
                }),
            }
        }
        let mut curvature = Curvature::zeros(free.len());
        self.data.responses.add_curvature(
            log_odds,
            &slopes,
            &values[first_own..],
            &own_slots,
            &mut curvature,
        );
        Ok(curvature)
    }
}
