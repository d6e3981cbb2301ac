//! The contract that every model fulfils.

use crate::{ModelError, Parameter, Stimulus, Task, Values};

/// A model of how people answer.
///
/// Lapses and rating scales are not its concern: they are added in the same way to every model.
pub trait Observer: Send + Sync {
    /// What the model is, and its options for `task`.
    fn describe(&self, task: Task) -> Description;

    /// Gets ready to predict the stimuli of `setup`. Any random draws are made here, once, so that
    /// predictions are a deterministic function of the parameters.
    fn prepare(&self, setup: &Setup) -> Result<Predictor, ModelError>;
}

/// What a model says about itself.
#[derive(Clone, Debug)]
pub struct Description {
    /// The name that users type.
    pub name: String,
    /// One line on what it assumes.
    pub summary: String,
    /// The tasks that it can do.
    pub tasks: Vec<Task>,
    /// Its options.
    pub choices: Vec<Choice>,
    /// The lapse rate with which it was published.
    pub lapse: f64,
}

impl Description {
    /// A model with no options that never lapses.
    pub fn new(name: impl Into<String>, summary: impl Into<String>, tasks: &[Task]) -> Self {
        Self {
            name: name.into(),
            summary: summary.into(),
            tasks: tasks.to_vec(),
            choices: Vec::new(),
            lapse: 0.0,
        }
    }
}

/// An option of a model that is not a number.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The name that users type.
    pub name: &'static str,
    /// What it decides.
    pub meaning: &'static str,
    /// The values that it takes. The first is the default.
    pub options: Vec<&'static str>,
}

impl Choice {
    /// Among the options, this admits any list in brackets, which the model reads for itself.
    pub const WRITTEN_OUT: &str = "[...]";

    pub(crate) fn accepts(&self, value: &str) -> bool {
        let written_out = value.starts_with('[') && self.options.contains(&Self::WRITTEN_OUT);
        written_out || self.options.contains(&value)
    }
}

/// What a model is prepared for.
#[derive(Clone, Copy, Debug)]
pub struct Setup<'a> {
    /// The question to answer.
    pub task: Task,
    /// The stimuli to come. It is empty if only the list of parameters is wanted.
    pub stimuli: &'a [Stimulus],
    /// The seed for [`stream`](crate::stream).
    pub seed: u64,
    /// Each of the model's options, with the value chosen.
    pub choices: &'a [(&'static str, String)],
}

impl Setup<'_> {
    /// Whether `value` differs between the stimuli. If not, its parameters cannot be fitted.
    /// With no stimuli, anything may vary.
    pub fn varies(&self, value: impl Fn(&Stimulus) -> f64) -> bool {
        self.stimuli.is_empty()
            || self.stimuli.iter().any(|other| value(other) != value(&self.stimuli[0]))
    }

    /// The value chosen for an option; empty if the model has no such option for this task.
    pub fn chosen(&self, name: &str) -> &str {
        self.choices.iter().find(|(known, _)| *known == name).map_or("", |(_, value)| value)
    }
}

/// A model's answer to one stimulus.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prediction {
    /// The log-odds of "a is heavier" or "causal". They are infinite if the model is certain.
    pub log_odds: f64,
    /// ln p(observations | collision), if the model has such a thing.
    pub log_evidence: Option<f64>,
}

impl Prediction {
    /// A prediction with no evidence.
    pub fn new(log_odds: f64) -> Self {
        Self { log_odds, log_evidence: None }
    }
}

/// Why a model has no answer to a stimulus.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Declined(pub &'static str);

impl Declined {
    /// The model needs a velocity that is hidden.
    pub const OCCLUDED: Self = Self("it needs a velocity that is occluded");
}

/// A prediction, or the reason for none.
pub type Outcome = Result<Prediction, Declined>;

type Predict = dyn Fn(&[Stimulus], Values) -> Result<Vec<Outcome>, ModelError> + Send + Sync;

type Slopes = dyn Fn(&[Stimulus], Values, &str) -> Option<Vec<f64>> + Send + Sync;
type Queries =
    dyn Fn(&[Stimulus], Values) -> Result<Vec<Vec<(&'static str, f64)>>, ModelError> + Send + Sync;
type Caveat = dyn Fn(&[Stimulus], Values) -> Option<&'static str> + Send + Sync;

/// A prepared model: its parameters, and a function from their values to predictions.
pub struct Predictor {
    /// The parameters, with their published values.
    pub parameters: Vec<Parameter>,
    /// One outcome per stimulus, each independent of the others in the batch.
    pub predict: Box<Predict>,
    /// The slope of each stimulus's log-odds in the named parameter's position on its scale, where
    /// the model knows it. Fits take finite differences for the rest.
    pub slopes: Box<Slopes>,
    /// A reason to doubt predictions for these stimuli at these values, if there is one.
    pub caveat: Box<Caveat>,
    /// For each stimulus, what else the model infers from it, by name.
    pub queries: Box<Queries>,
    /// Whether predictions change smoothly with the velocities.
    pub smooth: bool,
}

impl Predictor {
    /// Joins parameters to the function that reads them.
    pub fn new(
        parameters: Vec<Parameter>,
        predict: impl Fn(&[Stimulus], Values) -> Result<Vec<Outcome>, ModelError>
        + Send
        + Sync
        + 'static,
    ) -> Self {
        Self {
            parameters,
            predict: Box::new(predict),
            slopes: Box::new(|_, _, _| None),
            caveat: Box::new(|_, _| None),
            queries: Box::new(|_, _| {
                Err(ModelError::failed("the model infers nothing but its answer"))
            }),
            smooth: true,
        }
    }
}
