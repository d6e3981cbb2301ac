//! An observer with a user's settings: a label, options, fixed values and bounds.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::{
    Description, ModelError, Observer, Outcome, Parameter, Predictor, Setup, Stimulus, Task, Values,
};

/// The name of the parameter that every model has: how often the answer is a blind guess.
pub const LAPSE: &str = "lapse";

#[derive(Clone, Debug, PartialEq)]
enum Setting {
    /// The value of an option, or of a parameter that is thereby fixed.
    Value(String),
    /// The range within which a parameter is fitted.
    Bounds(f64, f64),
}

/// A labelled variant of an observer. Settings are checked when it is [prepared](Self::prepare).
#[derive(Clone)]
pub struct Model {
    /// What results call it.
    pub label: String,
    observer: Arc<dyn Observer>,
    settings: BTreeMap<String, Setting>,
}

impl Model {
    /// The observer as published, labelled with its name.
    pub fn new(observer: impl Observer + 'static) -> Self {
        let label = observer.describe(Task::Mass).name;
        Self { label, observer: Arc::new(observer), settings: BTreeMap::new() }
    }

    /// Chooses an option, or fixes a parameter.
    pub fn with(mut self, name: &str, value: impl fmt::Display) -> Self {
        self.settings.insert(name.into(), Setting::Value(value.to_string()));
        self
    }

    /// As [`with`](Self::with), unless `name` has a setting already.
    pub fn with_default(self, name: &str, value: impl fmt::Display) -> Self {
        if self.has_setting(name) { self } else { self.with(name, value) }
    }

    /// Fits a parameter within these bounds, even one that is fixed by default.
    pub fn with_bounds(mut self, name: &str, lo: f64, hi: f64) -> Self {
        self.settings.insert(name.into(), Setting::Bounds(lo, hi));
        self
    }

    /// The same model with no parameter fixed by a setting.
    pub fn unfixed(mut self) -> Self {
        self.settings.retain(|_, setting| setting.to_string().trim().parse::<f64>().is_err());
        self
    }

    /// The same model without the settings that it has only in other tasks.
    pub fn within(mut self, task: Task) -> Result<Self, ModelError> {
        let names = self.names(task)?;
        self.settings.retain(|name, _| names.contains(name));
        Ok(self)
    }

    /// Gives it another label.
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// Splits a model as it is displayed into what precedes the brackets, and each setting's name and value.
    pub fn settings_in(text: &str) -> Option<(&str, Vec<(&str, &str)>)> {
        let Some((head, rest)) = text.split_once('[') else { return Some((text, Vec::new())) };
        let settings =
            split_outside_brackets(rest.strip_suffix(']')?).map(|setting| setting.split_once('='));
        Some((
            head,
            settings
                .map(|pair| pair.map(|(name, value)| (name.trim(), value.trim())))
                .collect::<Option<_>>()?,
        ))
    }

    /// What the observer says about itself.
    pub fn describe(&self, task: Task) -> Description {
        self.observer.describe(task)
    }

    /// Whether `name` has been given a value or bounds.
    pub fn has_setting(&self, name: &str) -> bool {
        self.settings.contains_key(name)
    }

    /// The names of its options and parameters for `task`, given the options chosen so far.
    pub fn names(&self, task: Task) -> Result<Vec<String>, ModelError> {
        let prepared = self.prepare_observer(task, &[], 0)?;
        let options = self.describe(task).choices.into_iter().map(|choice| choice.name.to_string());
        Ok(prepared.parameters.into_iter().map(|parameter| parameter.name).chain(options).collect())
    }

    /// Gets ready to predict `stimuli`, or says which setting is wrong.
    pub fn prepare(
        &self,
        task: Task,
        stimuli: &[Stimulus],
        seed: u64,
    ) -> Result<Prepared, ModelError> {
        let description = self.describe(task);
        let mut prepared = self.prepare_observer(task, stimuli, seed)?;
        for (name, setting) in &self.settings {
            if let Some(parameter) = prepared.parameters.iter_mut().find(|p| p.name == *name) {
                setting.apply(parameter)?;
            } else if !description.choices.iter().any(|choice| choice.name == name) {
                let (model, known) = (description.name, self.names(task)?);
                return Err(ModelError::UnknownName { model, name: name.clone(), known });
            }
        }
        Ok(prepared)
    }

    fn prepare_observer(
        &self,
        task: Task,
        stimuli: &[Stimulus],
        seed: u64,
    ) -> Result<Prepared, ModelError> {
        let description = self.describe(task);
        if !description.tasks.contains(&task) {
            return Err(ModelError::UnsupportedTask { model: description.name, task });
        }
        let mut choices = Vec::new();
        for choice in &description.choices {
            let default = || choice.options.first().copied().unwrap_or_default().to_string();
            let value = self.settings.get(choice.name).map_or_else(default, Setting::to_string);
            if !choice.accepts(&value) {
                let options = choice.options.iter().map(ToString::to_string).collect();
                return Err(ModelError::UnknownOption { name: choice.name.into(), value, options });
            }
            choices.push((choice.name, value));
        }
        let predictor = self.observer.prepare(&Setup { task, stimuli, seed, choices: &choices })?;
        let lapse = Parameter::linear(
            LAPSE,
            "how often the answer is a blind guess",
            description.lapse,
            [0.0, 1.0],
        );
        let parameters = predictor.parameters.iter().cloned().chain([lapse]).collect();
        Ok(Prepared { parameters, predictor })
    }
}

/// The parts of a list whose commas may also occur within brackets.
pub fn split_outside_brackets(text: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    let separates = move |c| {
        depth += i32::from(matches!(c, '[' | '(')) - i32::from(matches!(c, ']' | ')'));
        c == ',' && depth == 0
    };
    text.split(separates).filter(|part| !part.trim().is_empty())
}

/// The observer's name with the settings, as in `noisy-newton[rule=maximising,sigma=1:4]`.
impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.describe(Task::Mass).name)?;
        let settings: Vec<_> =
            self.settings.iter().map(|(name, value)| format!("{name}={value}")).collect();
        if settings.is_empty() { Ok(()) } else { write!(f, "[{}]", settings.join(",")) }
    }
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={self}", self.label)
    }
}

impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Value(text) => f.write_str(text),
            Self::Bounds(lo, hi) => write!(f, "{lo}:{hi}"),
        }
    }
}

impl Setting {
    fn apply(&self, parameter: &mut Parameter) -> Result<(), ModelError> {
        let name = parameter.name.clone();
        match *self {
            Self::Value(ref text) => {
                let value = text
                    .trim()
                    .parse()
                    .map_err(|_| ModelError::NotANumber { name, value: text.clone() })?;
                (parameter.value, parameter.free) = (parameter.validate(value)?, false);
            }
            Self::Bounds(lo, hi) if lo >= hi => {
                return Err(ModelError::EmptyBounds { name, lo, hi });
            }
            Self::Bounds(lo, hi) => {
                parameter.search = [parameter.validate(lo)?, parameter.validate(hi)?];
                (parameter.value, parameter.free) = (parameter.value.max(lo).min(hi), true);
            }
        }
        Ok(())
    }
}

/// A model that is ready to predict.
pub struct Prepared {
    /// The observer's parameters and, last, [`LAPSE`], all with the user's settings applied.
    pub parameters: Vec<Parameter>,
    predictor: Predictor,
}

impl Prepared {
    /// The parameters' own values.
    pub fn values(&self) -> Vec<f64> {
        self.parameters.iter().map(|parameter| parameter.value).collect()
    }

    /// The lapse rate that was set or published.
    pub fn lapse(&self) -> f64 {
        self.parameters.last().map_or(0.0, |lapse| lapse.value)
    }

    /// The slopes of the log-odds in one parameter's position on its scale, if the model knows them.
    pub fn slopes(&self, stimuli: &[Stimulus], values: &[f64], name: &str) -> Option<Vec<f64>> {
        (self.predictor.slopes)(stimuli, Values::new(&self.parameters, values), name)
    }

    /// What else the model infers from each stimulus at the parameters' own values, by name.
    pub fn queries(
        &self,
        stimuli: &[Stimulus],
    ) -> Result<Vec<Vec<(&'static str, f64)>>, ModelError> {
        (self.predictor.queries)(stimuli, Values::new(&self.parameters, &self.values()))
    }

    /// A reason to doubt predictions for these stimuli at the parameters' own values.
    pub fn caveat(&self, stimuli: &[Stimulus]) -> Option<&'static str> {
        (self.predictor.caveat)(stimuli, Values::new(&self.parameters, &self.values()))
    }

    /// One outcome per stimulus, before any lapse, at `values` in the order of the parameters.
    pub fn predict(
        &self,
        stimuli: &[Stimulus],
        values: &[f64],
    ) -> Result<Vec<Outcome>, ModelError> {
        if values.len() < self.predictor.parameters.len() {
            return Err(ModelError::failed("a value is needed for every parameter"));
        }
        let outcomes = (self.predictor.predict)(stimuli, Values::new(&self.parameters, values))?;
        if outcomes.len() != stimuli.len() || outcomes.iter().flatten().any(|p| p.log_odds.is_nan())
        {
            return Err(ModelError::failed("the model did not give one probability per stimulus"));
        }
        Ok(outcomes)
    }
}
