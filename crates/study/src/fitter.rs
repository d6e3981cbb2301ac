//! One model fitted to one unit of trials, with its intervals.

use std::collections::HashMap;

use noisy_newton_fit::stats::{Z_95, critical_t};
use noisy_newton_fit::{
    ALL_PARAMETERS, Dataset, Estimate, Fit, FitError, Problem, Scored, bootstrap,
};
use noisy_newton_observer::{LAPSE, Model, ModelError};
use rayon::prelude::*;

use crate::grouping::{Sample, Share, Unit};
use crate::{Session, StudyError, Trials};

/// The most resamples that may be asked for.
pub(crate) const MOST_DRAWS: usize = 1_000_000;

/// How a fit's 95% intervals are found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intervals {
    /// From the standard error, on the parameter's scale. That fails for one person's lapse rate,
    /// which rests on a few stray answers, and for a stepped parameter, so those are profiled.
    Wald,
    /// From the profile likelihood.
    Profile,
    /// From so many resamples: of the participants if several are pooled, and otherwise of trials.
    Bootstrap(usize),
}

/// A parameter's interval, and how it was found.
#[derive(Clone, Copy)]
pub(crate) struct Interval {
    pub ends: [f64; 2],
    pub method: &'static str,
}

/// A fit with whatever else was asked for.
pub(crate) struct Fitted {
    pub fit: Fit,
    pub intervals: Vec<Option<Interval>>,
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

    /// A fit for each of the sample's units, or the first one's failure.
    pub fn fit_all(&self, sample: &Sample, model: &Model) -> Result<Vec<Fitted>, FitError> {
        let fits: Vec<_> = sample.units().par_iter().map(|unit| self.fit(unit, model)).collect();
        fits.into_iter().collect()
    }

    fn fit(&self, unit: &Unit, model: &Model) -> Result<Fitted, FitError> {
        self.with_problem(unit, model, |problem, data| {
            let mut fit = problem.fit()?;
            let scores = if self.scores { problem.score_rows(&fit.values())? } else { Vec::new() };
            let intervals = match self.intervals {
                Some(kind) => self.intervals_of(kind, unit, problem, data, &mut fit)?,
                None => Default::default(),
            };
            Ok(Fitted { fit, intervals, scores })
        })
    }

    fn intervals_of(
        &self,
        kind: Intervals,
        unit: &Unit,
        problem: &Problem,
        data: &[Dataset],
        fit: &mut Fit,
    ) -> Result<Vec<Option<Interval>>, FitError> {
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
        let fit = &*fit;
        let refits = match kind {
            Intervals::Bootstrap(draws) => self.refits(draws, unit, problem, data, fit)?,
            _ => Vec::new(),
        };
        let interval = |(place, estimate): (usize, &Estimate)| {
            let it = &estimate.parameter;
            let is_irregular = it.steps.is_some() || it.family() == LAPSE;
            let (ends, method) = match kind {
                _ if !it.free => return Ok(None),
                Intervals::Wald if several => {
                    (estimate.within(critical_t(people.len())), "Wald, over people")
                }
                Intervals::Wald if !is_irregular => (estimate.within(Z_95), "Wald, over trials"),
                Intervals::Wald | Intervals::Profile => {
                    (Some(problem.profile(fit, place)?), "profile, over trials")
                }
                Intervals::Bootstrap(_) => (
                    bootstrap::Interval::of(refits.iter().map(|values| values[place])).ends,
                    if several { "bootstrap, over people" } else { "bootstrap, over trials" },
                ),
            };
            Ok(ends.map(|ends| Interval { ends, method }))
        };
        fit.estimates.par_iter().enumerate().map(interval).collect()
    }

    /// Each resample's estimates. A rater who was not drawn has none.
    fn refits(
        &self,
        draws: usize,
        unit: &Unit,
        problem: &Problem,
        data: &[Dataset],
        fit: &Fit,
    ) -> Result<Vec<Vec<Option<f64>>>, FitError> {
        let (people, name) =
            (unit.shares(self.trials), format!("fit from row {}", unit.sets[0].rows[0]));
        let refits = bootstrap::repeat(draws, self.session.seed, &name, |rng| {
            let drawn = match people.len() {
                1 => data.iter().map(|data| data.resampled(rng)).collect(),
                _ => unit.datasets_of(self.trials, bootstrap::with_replacement(&people, rng)),
            };
            let resample = problem.on(&drawn)?;
            let values = resample.refit(&resample.values_from(fit.fitted()))?;
            let place_of =
                |name: &String| resample.parameters().iter().position(|it| it.name == *name);
            Ok(fit.fitted().map(|it| Some(values[place_of(&it.name)?])).collect())
        });
        refits.into_iter().collect()
    }
}
