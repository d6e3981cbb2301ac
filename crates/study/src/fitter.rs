//! One model fitted to one unit of trials, with its intervals.

use std::collections::HashMap;

use noisy_newton_fit::stats::{Z_95, critical_t};
use noisy_newton_fit::{ALL_PARAMETERS, Dataset, Fit, FitError, Problem, Scored, bootstrap};
use noisy_newton_observer::{Model, ModelError};
use rayon::prelude::*;

use crate::grouping::{Share, Unit};
use crate::{Session, StudyError, Trials};

/// The most resamples that may be asked for.
pub(crate) const MOST_DRAWS: usize = 1_000_000;

/// How a fit's 95% intervals are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intervals {
    /// From the standard error, on the parameter's scale.
    Wald,
    /// From the profile likelihood.
    Profile,
    /// From so many resamples: of the participants if several are pooled, and otherwise of trials.
    Bootstrap(usize),
}

/// A parameter's interval, if it has one.
type Interval = Option<[f64; 2]>;

/// A fit with whatever else was asked for.
pub(crate) struct Fitted {
    pub fit: Fit,
    /// Each parameter's interval, and what kind they are.
    pub intervals: Vec<Interval>,
    pub method: String,
    pub scores: Vec<Scored>,
}

#[derive(Clone, Copy)]
pub(crate) struct Fitter<'a> {
    pub trials: &'a Trials,
    pub shared: &'a [String],
    pub intervals: Option<Intervals>,
    /// Whether each row's score is kept.
    pub scores: bool,
    pub session: Session<'a>,
}

impl Fitter<'_> {
    /// Refuses a request that no fit could meet, before any work is done.
    pub fn check(&self, models: &[Model]) -> Result<(), StudyError> {
        if matches!(self.intervals, Some(Intervals::Bootstrap(draws)) if !(20..=MOST_DRAWS).contains(&draws))
        {
            return Err(StudyError::Request(format!(
                "--bootstrap must be from 20 to {MOST_DRAWS}"
            )));
        }
        let mut known = vec![ALL_PARAMETERS.to_string()];
        for task in self.trials.tasks() {
            if self.trials.scale(task).is_some() {
                known.extend(["rating_low", "rating_high", "rating_noise"].map(String::from));
            }
            for model in models {
                let parameters = model.clone().within(task)?.prepare(task, &[], 0)?.parameters;
                known.extend(parameters.into_iter().map(|parameter| parameter.name));
            }
        }
        match self.shared.iter().find(|name| !known.contains(name)) {
            Some(name) => {
                Err(StudyError::Request(format!("--share {name}: no model has that parameter")))
            }
            None => Ok(()),
        }
    }

    /// What `solve` makes of `model` joined to a unit's trials.
    pub fn with_problem<T>(
        &self,
        unit: &Unit,
        model: &Model,
        solve: impl FnOnce(&Problem, &[Dataset]) -> Result<T, FitError>,
    ) -> Result<T, FitError> {
        let (data, proceed) = (unit.datasets(self.trials), || self.session.proceed().is_ok());
        let mixed = self.trials.tasks().len() > 1;
        let sets = unit.sets.iter().zip(&data).map(|(set, data)| {
            let model = if mixed { model.clone().within(set.task)? } else { model.clone() };
            Ok((set.label.as_str(), model, data))
        });
        let sets = sets.collect::<Result<Vec<_>, ModelError>>()?;
        let solved =
            solve(&Problem::joint(sets, self.shared, self.session.seed)?.watched(&proceed), &data);
        self.session.monitor.advance(1);
        solved
    }

    pub fn fit(&self, unit: &Unit, model: &Model) -> Result<Fitted, FitError> {
        self.with_problem(unit, model, |problem, data| {
            let mut fit = problem.fit()?;
            let scores = if self.scores { problem.score_rows(&fit.values())? } else { Vec::new() };
            let (intervals, method) = match self.intervals {
                Some(kind) => self.intervals_of(kind, unit, problem, data, &mut fit)?,
                None => Default::default(),
            };
            Ok(Fitted { fit, intervals, method, scores })
        })
    }

    fn intervals_of(
        &self,
        kind: Intervals,
        unit: &Unit,
        problem: &Problem,
        data: &[Dataset],
        fit: &mut Fit,
    ) -> Result<(Vec<Interval>, String), FitError> {
        let people: Vec<Share> = unit.shares(self.trials);
        let several = people.len() > 1;
        if several {
            let rows = people
                .iter()
                .enumerate()
                .flat_map(|(person, share)| share.iter().flatten().map(move |&row| (row, person)));
            let person_of: HashMap<usize, usize> = rows.collect();
            problem.allow_for_people(fit, people.len(), |row| person_of[&row])?;
        }
        let (fit, over) = (&*fit, if several { "people" } else { "trials" });
        let each_free = |interval: &(dyn Fn(usize) -> Result<Interval, FitError> + Sync)| {
            let free = |place: usize| fit.estimates[place].parameter.free;
            (0..fit.estimates.len())
                .into_par_iter()
                .map(|place| if free(place) { interval(place) } else { Ok(None) })
                .collect::<Result<Vec<_>, _>>()
        };
        Ok(match kind {
            Intervals::Wald => {
                let errors = if several { critical_t(people.len()) } else { Z_95 };
                (
                    each_free(&|place| Ok(fit.estimates[place].within(errors)))?,
                    format!("Wald, over {over}"),
                )
            }
            Intervals::Profile => (
                each_free(&|place| problem.profile(fit, place).map(Some))?,
                "profile, over trials".into(),
            ),
            Intervals::Bootstrap(draws) => {
                let name = format!("fit from row {}", unit.sets[0].rows[0]);
                let refits = bootstrap::repeat(draws, self.session.seed, &name, |rng| {
                    let drawn = if several {
                        unit.datasets_of(self.trials, bootstrap::with_replacement(&people, rng))
                    } else {
                        data.iter().map(|data| data.resampled(rng)).collect()
                    };
                    let resample = problem.on(&drawn)?;
                    let values = resample.refit(&resample.values_from(fit.fitted()))?;
                    let value_of = |name: &String| {
                        Some(values[resample.parameters().iter().position(|it| it.name == *name)?])
                    };
                    Ok(fit.fitted().map(|parameter| value_of(&parameter.name)).collect::<Vec<_>>())
                });
                let refits = refits.into_iter().collect::<Result<Vec<_>, FitError>>()?;
                let interval =
                    |place| bootstrap::Interval::of(refits.iter().map(|it: &Vec<_>| it[place]));
                (each_free(&|place| Ok(interval(place).ends))?, format!("bootstrap, over {over}"))
            }
        })
    }
}
