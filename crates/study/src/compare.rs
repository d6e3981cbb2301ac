//! Several models fitted to the same trials, and ranked by AIC.

use noisy_newton_fit::{Fit, FitError, criteria};
use noisy_newton_observer::Model;
use noisy_newton_tables::{Cell, Group, Table};
use rayon::prelude::*;

use crate::fitting::{fit_dataset, scores, status};
use crate::trials::join_groups;
use crate::{Session, StudyError, Trials};

const COLUMNS: [&str; 10] =
    ["model", "parameters", "trials", "nll", "aic", "delta_aic", "weight", "aicc", "bic", "status"];

/// With fewer trials than this for each parameter, AIC's correction for fitting is too small.
const FEW_TRIALS_PER_PARAMETER: f64 = 10.0;

/// Fits every model to each group of the columns `by`: a row per group and model, best first.
///
/// AIC compares only over identical trials, so a model that cannot score them all is not ranked.
pub fn compare(
    trials: &mut Trials,
    models: &[Model],
    by: &[String],
    session: Session,
) -> Result<Table, StudyError> {
    let groups = trials.groups(by)?;
    let trials = &*trials;
    session.monitor.begin("comparing", groups.len() * models.len());
    let rank_group = |group: &Group| {
        let data = trials.dataset(&group.rows);
        let fits: Vec<_> =
            models.par_iter().map(|model| fit_dataset(&data, model, session)).collect();
        ranking(trials, models.iter().zip(fits), session)
    };
    let rankings: Vec<_> = groups.par_iter().map(rank_group).collect();
    let rankings = rankings.into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(join_groups(trials.table(), by, groups.iter().zip(rankings).collect()))
}

fn ranking<'a>(
    trials: &Trials,
    fits: impl Iterator<Item = (&'a Model, Result<Fit, FitError>)>,
    session: Session,
) -> Result<Table, StudyError> {
    let (mut ranked, mut left_out) = (Vec::new(), Vec::new());
    for (model, fit) in fits {
        match fit {
            Ok(fit) => ranked.push((model, fit)),
            Err(cause) if cause.row().is_some() => {
                left_out.push((model, trials.blame(model, cause)))
            }
            Err(cause) => return Err(trials.blame(model, cause)),
        }
    }
    if ranked.is_empty()
        && let Some((_, reason)) = left_out.first()
    {
        return Err(reason.clone());
    }
    ranked.sort_by(|a, b| a.1.aic().total_cmp(&b.1.aic()));
    let aics: Vec<f64> = ranked.iter().map(|(_, fit)| fit.aic()).collect();
    let mut table = Table::with_columns(COLUMNS);
    for ((model, fit), (delta, weight)) in
        ranked.iter().zip(criteria::differences(&aics).into_iter().zip(criteria::weights(&aics)))
    {
        let label = Cell::from(model.label.as_str());
        let mut status = status(fit).to_string();
        if fit.trials < FEW_TRIALS_PER_PARAMETER * fit.parameters() as f64 {
            status += "; too few trials to trust the estimates or the ranking";
        }
        table.push([label].into_iter().chain(scores(fit)).chain([
            delta.into(),
            weight.into(),
            criteria::aicc(fit.nll, fit.parameters(), fit.trials).into(),
            criteria::bic(fit.nll, fit.parameters(), fit.trials).into(),
            status.into(),
        ]));
    }
    for (model, reason) in left_out {
        session.monitor.note(&format!("left out of the ranking: {reason}"));
        let mut row = vec![Cell::Empty; COLUMNS.len()];
        (row[0], row[COLUMNS.len() - 1]) =
            (model.label.as_str().into(), format!("left out: {reason}").into());
        table.push(row);
    }
    Ok(table)
}
