//! From `--model`, `--set` and `--bound` to models.

use noisy_newton_observer::{Model, ModelError, Task};

use super::Result;
use super::args::{OneModel, Settings};

impl OneModel {
    pub fn resolve(&self, task: Task) -> Result<Model> {
        let model =
            noisy_newton_models::parse(&self.model).map_err(|error| format!("--model: {error}"))?;
        Ok(self.settings.apply(vec![model], task)?.swap_remove(0))
    }
}

impl Settings {
    /// Gives each setting to every model that has it, unless the model's own brackets set it.
    pub fn apply(&self, models: Vec<Model>, task: Task) -> Result<Vec<Model>> {
        for model in &models {
            model.prepare(task, &[], 0).map_err(|error| format!("{}: {error}", model.label))?;
        }
        let mut flags = Flags { originals: &models, models: models.clone(), task };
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
        match &self.from {
            Some(source) => flags
                .models
                .iter()
                .map(|model| take_values(model, source, task, models.len() == 1))
                .collect(),
            None => Ok(flags.models),
        }
    }

    /// Whether a flag sets `name`, or might.
    pub fn chooses(&self, name: &str) -> bool {
        self.from.is_some() || self.values.set.iter().any(|(set, _)| set == name)
    }
}

/// Gives `model` the values of a preset or a saved fit, wherever it has no setting yet.
fn take_values(model: &Model, source: &str, task: Task, alone: bool) -> Result<Model> {
    let complain = |problem: &dyn std::fmt::Display| format!("--from {source}: {problem}");
    if let Some(preset) = noisy_newton_models::with_preset(model, source, task) {
        return Ok(preset.map_err(|error| complain(&error))?);
    }
    let presets = noisy_newton_models::PRESETS.join(" and ");
    let saved = noisy_newton_files::read(source.as_ref())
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
    originals: &'a [Model],
    models: Vec<Model>,
    task: Task,
}

impl Flags<'_> {
    fn apply(&mut self, flag: &str, name: &str, change: impl Fn(Model) -> Model) -> Result<()> {
        let mut known: Vec<String> = Vec::new();
        for (model, original) in self.models.iter_mut().zip(self.originals) {
            let names = model.names(self.task)?;
            if names.iter().any(|known| known == name) && !original.has_setting(name) {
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
