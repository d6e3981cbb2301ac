//! One model fitted to each group of trials.

use noisy_newton_fit::{Dataset, Fit, FitError, Problem};
use noisy_newton_observer::Model;
use noisy_newton_tables::{Cell, Table};
use rayon::prelude::*;

use crate::saved_fit::record;
use crate::trials::join_groups;
use crate::{Session, StudyError, Trials};

const COLUMNS: [&str; 9] =
    ["model", "parameter", "estimate", "standing", "parameters", "trials", "nll", "aic", "status"];

/// Fits `model` to each group of the columns `by`: a row per group and parameter.
pub fn fit(
    trials: &mut Trials,
    model: &Model,
    by: &[String],
    session: Session,
) -> Result<Table, StudyError> {
    let groups = trials.groups(by)?;
    session.monitor.begin("fitting", groups.len());
    let fits: Vec<_> = groups
        .par_iter()
        .map(|group| fit_dataset(&trials.dataset(&group.rows), model, session))
        .collect();
    let mut results = Vec::new();
    for (group, fit) in groups.iter().zip(fits) {
        let fit = fit.map_err(|cause| trials.blame(model, cause))?;
        let mut table = Table::with_columns(COLUMNS);
        for estimate in &fit.estimates {
            let parameter = &estimate.parameter;
            let own: [Cell; 4] = [
                model.label.as_str().into(),
                parameter.name.as_str().into(),
                parameter.value.into(),
                estimate.standing.to_string().into(),
            ];
            table.push(own.into_iter().chain(scores(&fit)).chain([status(&fit).into()]));
        }
        record(&mut table, model, session);
        results.push((group, table));
    }
    Ok(join_groups(trials.table(), by, results))
}

pub(crate) fn fit_dataset(
    data: &Dataset,
    model: &Model,
    session: Session,
) -> Result<Fit, FitError> {
    let tick = || session.monitor.advance(0);
    let fit = Problem::new(model, data, session.seed)?.reporting(&tick).fit();
    session.monitor.advance(1);
    fit
}

/// The cells `parameters`, `trials`, `nll` and `aic`.
pub(crate) fn scores(fit: &Fit) -> [Cell; 4] {
    [fit.parameters().into(), fit.trials.into(), fit.nll.into(), fit.aic().into()]
}

pub(crate) fn status(fit: &Fit) -> &'static str {
    if fit.converged { "converged" } else { "not-converged" }
}
