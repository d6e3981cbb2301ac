//! A model joined to data: the likelihood as a function of the parameters.

use std::collections::HashMap;
use std::sync::Arc;

use noisy_newton_observer::{Model, ModelError, Parameter};

use crate::block::{Block, LogOdds};
use crate::likelihood::Point;
use crate::optimise::{Curvature, Objective};
use crate::{Dataset, FitError, Scored};

/// The optimiser holds a dense matrix over the free parameters.
const MOST_PARAMETERS: usize = 1000;

/// A gain that is too small to pursue, in nats.
const RESOLUTION: f64 = 5e-4;

/// Among shared names, this stands for every parameter.
pub const ALL_PARAMETERS: &str = "all";

/// A model and the data that it is to explain.
pub struct Problem<'a> {
    pub(crate) blocks: Vec<Block<'a>>,
    parameters: Vec<Parameter>,
    shared: Vec<String>,
    pub(crate) seed: u64,
    pub(crate) resolution: f64,
    proceed: &'a (dyn Fn() -> bool + Sync),
}

impl<'a> Problem<'a> {
    /// Prepares `model` for `data`. The seed governs the model's own draws and the fit's starts.
    pub fn new(model: &Model, data: &'a Dataset, seed: u64) -> Result<Self, FitError> {
        Self::joint([("", model.clone(), data)], &[], seed)
    }

    /// Several labelled sets of trials, which may be of different tasks. The `shared` parameters
    /// have one value; the others have one for each set, and are named as in `sigma[LABEL]`.
    pub fn joint<'l>(
        sets: impl IntoIterator<Item = (&'l str, Model, &'a Dataset)>,
        shared: &[String],
        seed: u64,
    ) -> Result<Self, FitError> {
        let block = |(label, model, data): (&str, Model, &'a Dataset)| {
            Ok(Block::new(label, Arc::new(model.prepare(data.task, &data.stimuli, seed)?), data))
        };
        let blocks = sets.into_iter().map(block).collect::<Result<_, ModelError>>()?;
        let shared = shared.to_vec();
        let problem = Self {
            blocks,
            parameters: Vec::new(),
            shared,
            seed,
            resolution: RESOLUTION,
            proceed: &|| true,
        };
        if problem.trials() == 0.0 {
            return Err(FitError::NoTrials);
        }
        problem.with_parameters()
    }

    /// The same prepared model on other trials: one data set in place of each.
    pub fn on<'b>(&self, data: &'b [Dataset]) -> Result<Problem<'b>, FitError>
    where
        'a: 'b,
    {
        let block = |(old, data): (&Block, _)| Block::new(&old.label, old.model.clone(), data);
        let blocks = self.blocks.iter().zip(data).map(block).collect();
        Problem { blocks, parameters: Vec::new(), shared: self.shared.clone(), ..*self }
            .with_parameters()
    }

    /// Lists the blocks' parameters, each shared one once.
    fn with_parameters(mut self) -> Result<Self, FitError> {
        let mut known = HashMap::new();
        for block in &mut self.blocks {
            for parameter in &block.parameters {
                let family = parameter.family();
                let is_shared = self.shared.iter().any(|it| it == family || it == ALL_PARAMETERS);
                let name = if is_shared || block.label.is_empty() {
                    parameter.name.clone()
                } else {
                    format!("{}[{}]", parameter.name, block.label)
                };
                let place = *known.entry(name.clone()).or_insert(self.parameters.len());
                match self.parameters.get_mut(place) {
                    None => self.parameters.push(Parameter { name, ..parameter.clone() }),
                    Some(common) => {
                        common.free |= parameter.free;
                        if let Some(steps) = common.steps.take() {
                            let more = parameter.steps.iter().flatten().copied();
                            *common = common.clone().stepped(steps.into_iter().chain(more));
                        }
                    }
                }
                block.places.push(place);
            }
        }
        match self.parameters.iter().filter(|parameter| parameter.free).count() {
            count if count > MOST_PARAMETERS => {
                Err(FitError::TooManyParameters { count, limit: MOST_PARAMETERS })
            }
            _ => Ok(self),
        }
    }

    /// A copy that has its own data, and that nobody watches.
    pub fn detached(&self) -> Problem<'static> {
        Problem {
            blocks: self.blocks.iter().map(Block::to_owned).collect(),
            parameters: self.parameters.clone(),
            shared: self.shared.clone(),
            seed: self.seed,
            resolution: self.resolution,
            proceed: &|| true,
        }
    }

    /// Asks `proceed` before each evaluation of the likelihood, and stops if it says no.
    pub fn watched(self, proceed: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Self { proceed, ..self }
    }

    /// For each set of trials, the model's parameters and then those of the response process.
    pub fn parameters(&self) -> &[Parameter] {
        &self.parameters
    }

    /// The parameters' values: that of the same name in `known`, or else their own.
    pub fn values_from<'p>(&self, known: impl IntoIterator<Item = &'p Parameter>) -> Vec<f64> {
        let known: HashMap<_, _> = known.into_iter().map(|it| (&it.name, it.value)).collect();
        self.parameters.iter().map(|it| known.get(&it.name).copied().unwrap_or(it.value)).collect()
    }

    /// The number of trials.
    pub fn trials(&self) -> f64 {
        self.blocks.iter().map(|block| block.data.trials()).sum()
    }

    /// The negative log likelihood at `values`, or the trial that makes it infinite.
    pub fn nll_at(&self, values: &[f64]) -> Result<f64, FitError> {
        let mut total = 0.0;
        for (block, log_odds) in self.blocks.iter().zip(self.log_odds(values)?) {
            let nlls = block.nlls(&block.own(values), &log_odds);
            if let Some(stimulus) = nlls.iter().position(|nll| !nll.is_finite()) {
                return Err(FitError::Impossible { row: block.data.first_rows[stimulus] });
            }
            total += nlls.iter().sum::<f64>();
        }
        Ok(total)
    }

    /// The slope of the negative log likelihood in each parameter. It is zero for one that is fixed
    /// or stepped.
    pub fn gradient_at(&self, values: &[f64]) -> Result<Vec<f64>, FitError> {
        let smooth = self.smooth_places();
        let on_scales = self.curvature(values, &self.log_odds(values)?, &smooth, true)?.gradient;
        let mut gradient = vec![0.0; values.len()];
        for (&place, slope) in smooth.iter().zip(&on_scales) {
            gradient[place] = slope / self.parameters[place].scale.stretch(values[place]);
        }
        Ok(gradient)
    }

    /// What the model expects of each row at `values`, and the likelihood of its answers.
    pub fn score_rows(&self, values: &[f64]) -> Result<Vec<Scored>, FitError> {
        let score = |(block, log_odds): (&Block, LogOdds)| {
            block.data.score_rows(&log_odds, &block.own(values)[block.lapse()..])
        };
        Ok(self.blocks.iter().zip(self.log_odds(values)?).flat_map(score).collect())
    }

    /// Shows `visit` each set of trials, with the slopes in the parameters whose places are `free`.
    pub(crate) fn visit(
        &self,
        values: &[f64],
        log_odds: &[LogOdds],
        free: &[usize],
        precise: bool,
        mut visit: impl FnMut(&Dataset, &Point),
    ) -> Result<(), FitError> {
        let mut slots = vec![None; values.len()];
        free.iter().enumerate().for_each(|(slot, &place)| slots[place] = Some(slot));
        for (block, log_odds) in self.blocks.iter().zip(log_odds) {
            let (values, slots) =
                (block.own(values), Vec::from_iter(block.places.iter().map(|&it| slots[it])));
            let slopes = &block.all_slopes(&values, log_odds, &slots, precise)?;
            let (own, own_slots) = (&values[block.lapse()..], &slots[block.lapse()..]);
            visit(&block.data, &Point { log_odds, slopes, own, own_slots });
        }
        Ok(())
    }

    pub(crate) fn log_odds(&self, values: &[f64]) -> Result<Vec<LogOdds>, FitError> {
        if values.len() != self.parameters.len() {
            return Err(ModelError::failed("one value is needed for each parameter").into());
        }
        if !(self.proceed)() {
            return Err(FitError::Interrupted);
        }
        self.blocks.iter().map(|block| block.log_odds(&block.own(values))).collect()
    }
}

impl Objective for Problem<'_> {
    type Work = Vec<LogOdds>;

    fn resolution(&self) -> f64 {
        self.resolution
    }

    fn nll(&self, values: &[f64]) -> Result<(f64, Self::Work), FitError> {
        let log_odds = match self.log_odds(values) {
            Err(FitError::Declined { .. }) => return Ok((f64::INFINITY, Vec::new())),
            other => other?,
        };
        let nlls = (self.blocks.iter().zip(&log_odds))
            .flat_map(|(block, log_odds)| block.nlls(&block.own(values), log_odds));
        Ok((nlls.sum(), log_odds))
    }

    fn curvature(
        &self,
        values: &[f64],
        work: &Self::Work,
        free: &[usize],
        precise: bool,
    ) -> Result<Curvature, FitError> {
        let mut curvature = Curvature::zeros(free.len());
        self.visit(values, work, free, precise, |data, point| {
            data.responses.add_curvature(point, &mut curvature)
        })?;
        Ok(curvature)
    }
}
