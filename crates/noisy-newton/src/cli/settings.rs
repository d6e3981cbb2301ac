//! From `--model`, `--set` and `--bound` to models.

use clap::Args;
use noisy_newton_observer::{Model, ModelError, Task};
use noisy_newton_study::Population;

use super::args::{assignment, bounds};
use super::{Context, Result};

#[derive(Debug, Args)]
pub struct OneModel {
    /// The model: NAME, LABEL=NAME[SETTING=VALUE,...] or a TOML file
    #[arg(long, value_name = "M", default_value = "noisy-newton")]
    model: String,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Debug, Args)]
pub struct ManyModels {
    /// The models, separated by commas, or all [default: the main rivals]
    #[arg(long, value_name = "M,M")]
    models: Option<String>,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Debug, Args)]
pub struct Populations {
    #[command(flatten)]
    models: ManyModels,
    /// Simulate with this value, and fit the parameter all the same
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    truth: Vec<(String, String)>,
    /// How much people differ: the standard deviation of each parameter's logarithm
    #[arg(long, value_name = "SD", default_value_t = 0.3)]
    spread: f64,
}

#[derive(Debug, Args)]
struct Settings {
    #[command(flatten)]
    values: ParameterFlags,
    /// What the observer believes of the masses: equal or free
    #[arg(long)]
    masses: Option<String>,
    /// Take parameters from a table that fit saved, or from sanborn-2013 or kubricht-2018
    #[arg(long, value_name = "FIT")]
    from: Option<String>,
}

#[derive(Debug, Args)]
pub struct ParameterFlags {
    /// Give a parameter or option a value; in a fit, this fixes it
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
    /// Fit a parameter within these bounds
    #[arg(long, value_name = "NAME=LO:HI", value_parser = bounds)]
    pub bound: Vec<(String, [f64; 2])>,
}

impl OneModel {
    pub fn resolve(&self, task: Task, context: &Context) -> Result<Model> {
        let models = noisy_newton_models::parse_list_with(&self.model, &context.host.models);
        let models = models.map_err(|error| format!("--model: {error}"))?;
        if models.len() > 1 {
            return Err("--model takes one model; compare takes several".into());
        }
        let models = self.settings.apply(models, task)?;
        Ok(self.settings.with_saved(models, task, context)?.swap_remove(0))
    }
}

impl ManyModels {
    /// The models for trials of these tasks.
    pub fn resolve(
        &self,
        tasks: &[Task],
        background_moves: bool,
        context: &Context,
    ) -> Result<Vec<Model>> {
        let task = tasks.last().copied().unwrap_or_default();
        let mut models = self.named(task, background_moves, context)?;
        if matches!(self.models.as_deref(), None | Some("all")) {
            models.retain(|model| tasks.iter().all(|it| model.describe(task).tasks.contains(it)));
        }
        self.settings.with_saved(self.settings.apply(models, task)?, task, context)
    }

    fn named(&self, task: Task, background_moves: bool, context: &Context) -> Result<Vec<Model>> {
        Ok(match self.models.as_deref() {
            None => noisy_newton_models::rivals(
                task,
                background_moves && !self.settings.chooses("frame"),
            ),
            Some("all") => noisy_newton_models::for_task(task),
            Some(list) => noisy_newton_models::parse_list_with(list, &context.host.models)
                .map_err(|error| format!("--models: {error}"))?,
        })
    }
}

impl Populations {
    /// `--set` and `--bound` shape the fits, and `--truth` and `--from` only the simulated people.
    pub fn resolve(&self, task: Task, context: &Context) -> Result<Vec<Population>> {
        let (mut models, settings) =
            (self.models.named(task, false, context)?, &self.models.settings);
        if self.models.models.is_none() {
            models.retain(|model| noisy_newton_models::is_theory(model, task));
        }
        let fitted = settings.apply(models, task)?;
        let mut flags = Flags { originals: None, models: fitted.clone(), task };
        for (name, value) in &self.truth {
            flags
                .apply(&format!("--truth {name}={value}"), name, |model| model.with(name, value))?;
        }
        let typical = settings.with_saved(flags.models, task, context)?.into_iter();
        Ok(typical
            .zip(fitted)
            .map(|(typical, fitted)| Population { typical, fitted, spread: self.spread })
            .collect())
    }
}

impl Settings {
    /// Gives each setting to every model that has it, unless the model's own brackets set it.
    fn apply(&self, models: Vec<Model>, task: Task) -> Result<Vec<Model>> {
        for model in &models {
            model.prepare(task, &[], 0).map_err(|error| format!("{}: {error}", model.label))?;
        }
        let mut flags = Flags { originals: Some(&models), models: models.clone(), task };
        if let Some(masses) = &self.masses {
            flags.apply(&format!("--masses {masses}"), "masses", |model| {
                model.with("masses", masses)
            })?;
        }
        // Options go first, because they can bring parameters with them.
        let (options, numbers): (Vec<_>, Vec<_>) =
            self.values.set.iter().partition(|(_, value)| value.parse::<f64>().is_err());
        for (name, value) in options.into_iter().chain(numbers) {
            flags.apply(&format!("--set {name}={value}"), name, |model| model.with(name, value))?;
        }
        for (name, [lo, hi]) in &self.values.bound {
            if self.values.set.iter().any(|(fixed, _)| fixed == name) {
                return Err(format!("--bound {name}={lo}:{hi}: --set already fixes {name}").into());
            }
            flags.apply(&format!("--bound {name}={lo}:{hi}"), name, |model| {
                model.with_bounds(name, *lo, *hi)
            })?;
        }
        Ok(flags.models)
    }

    fn with_saved(&self, models: Vec<Model>, task: Task, context: &Context) -> Result<Vec<Model>> {
        let Some(source) = &self.from else { return Ok(models) };
        models
            .iter()
            .map(|model| take_values(model, source, task, models.len() == 1, context))
            .collect()
    }

    /// Whether a flag sets `name`, or might.
    fn chooses(&self, name: &str) -> bool {
        self.from.is_some() || self.values.set.iter().any(|(set, _)| set == name)
    }
}

/// Gives `model` the values of a preset or a saved fit, wherever it has no setting yet.
fn take_values(
    model: &Model,
    source: &str,
    task: Task,
    alone: bool,
    context: &Context,
) -> Result<Model> {
    let complain = |problem: &dyn std::fmt::Display| format!("--from {source}: {problem}");
    if let Some(preset) = noisy_newton_models::with_preset(model, source, task) {
        return Ok(preset.map_err(|error| complain(&error))?);
    }
    let presets = noisy_newton_models::PRESETS.join(" and ");
    let saved = (context
        .host
        .saved_fit
        .clone()
        .map_or_else(|| noisy_newton_files::read(source.as_ref()), Ok))
    .map_err(|error| complain(&format!("{}; the presets are {presets}", error.problem)))?;
    match noisy_newton_study::with_saved_fit(model, &saved, task)
        .map_err(|error| complain(&error))?
    {
        Some(fitted) => Ok(fitted),
        None if alone => {
            Err(complain(&format!("that is not a fit of {}", model.describe(task).name)).into())
        }
        None => Ok(model.clone()),
    }
}

struct Flags<'a> {
    /// The models as they were named, if their own settings win over flags.
    originals: Option<&'a [Model]>,
    models: Vec<Model>,
    task: Task,
}

impl Flags<'_> {
    fn apply(&mut self, flag: &str, name: &str, change: impl Fn(Model) -> Model) -> Result<()> {
        let mut known: Vec<String> = Vec::new();
        for (place, model) in self.models.iter_mut().enumerate() {
            let is_set = self.originals.is_some_and(|originals| originals[place].has_setting(name));
            let names = model.names(self.task)?;
            if names.iter().any(|known| known == name) && !is_set {
                *model = change(model.clone());
                model.prepare(self.task, &[], 0).map_err(|error| format!("{flag}: {error}"))?;
            }
            known
                .extend(names.into_iter().filter(|name| !known.contains(name)).collect::<Vec<_>>());
        }
        if known.iter().any(|known| known == name) {
            return Ok(());
        }
        let model =
            self.models.iter().map(|model| model.label.as_str()).collect::<Vec<_>>().join(" or ");
        Err(format!("{flag}: {}", ModelError::UnknownName { model, name: name.into(), known })
            .into())
    }
}
