//! How well a fit to some participants foretells the answers of the others.

use noisy_newton_fit::FitError;
use noisy_newton_observer::{Model, stream};
use rand::seq::SliceRandom;
use rayon::prelude::*;

use crate::fitter::Fitter;
use crate::grouping::{Sample, Unit};
use crate::{StudyError, Trials};

pub fn check(trials: &Trials, sample: &Sample, folds: usize) -> Result<(), StudyError> {
    if folds < 2 || sample.whole.sets.iter().any(|set| trials.people(&set.rows).len() < 2) {
        let needs =
            "--cross-validate needs at least two folds, and two participants in every group";
        return Err(StudyError::Request(needs.into()));
    }
    Ok(())
}

/// The negative log likelihood of every fold under a pooled fit to the others.
pub fn held_out_nll(
    fitter: Fitter,
    all: &Unit,
    model: &Model,
    folds: usize,
) -> Result<f64, FitError> {
    let mut people = all.shares(fitter.trials);
    people.shuffle(&mut stream(fitter.session.seed, "folds"));
    // Dealing each group's people in turn leaves every group some to be fitted to.
    people.sort_by_key(|share| share.iter().map(Vec::is_empty).collect::<Vec<_>>());
    let folds = folds.min(people.len());
    fitter.with_problem(all, model, |problem, _| {
        let everyone = problem.fit()?;
        let score = |fold: usize| {
            let [held_out, others] = [true, false].map(|held| {
                let chosen = people.iter().enumerate().filter(|(n, _)| (n % folds == fold) == held);
                all.datasets_of(fitter.trials, chosen.map(|(_, share)| share))
            });
            let others = problem.on(&others)?;
            let fitted = others.refit(&others.values_from(everyone.fitted()))?;
            problem.on(&held_out)?.held_out_nll(&others, &fitted)
        };
        (0..folds).into_par_iter().map(score).collect::<Vec<_>>().into_iter().sum()
    })
}
