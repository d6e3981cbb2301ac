//! A model's predictions for a table of displays.

use indexmap::IndexSet;
use noisy_newton_fit::with_lapse;
use noisy_newton_observer::{Declined, Model, Stimulus, merge_identical};
use noisy_newton_tables::{self as tables, Table, TableError};

use crate::{Session, StudyError};

/// Stimuli per batch: enough to keep every thread busy, and few enough for progress to show.
const BATCH: usize = 4096;

/// The probability of a yes after lapses, and the log evidence if the model has one.
type Predicted = Result<(f64, Option<f64>), Declined>;

fn outcomes(
    model: &Model,
    stimuli: impl IntoIterator<Item = Stimulus>,
    session: Session,
) -> Result<Vec<Predicted>, StudyError> {
    let (distinct, places) = merge_identical(stimuli);
    let prepared = model.prepare(session.task, &distinct, session.seed)?;
    prepared.caveat(&distinct).into_iter().for_each(|caveat| session.monitor.note(caveat));
    session.monitor.begin("predicting", distinct.len());
    let mut predicted: Vec<Predicted> = Vec::with_capacity(distinct.len());
    for batch in distinct.chunks(BATCH) {
        session.proceed()?;
        let outcomes = prepared.predict(batch, &prepared.values())?.into_iter();
        predicted.extend(outcomes.map(|outcome| {
            outcome.map(|p| (with_lapse(p.log_odds, prepared.lapse()), p.log_evidence))
        }));
        session.monitor.advance(batch.len());
    }
    Ok(places.into_iter().map(|place| predicted[place]).collect())
}

/// The probability of a yes for each stimulus, lapses included. A declined stimulus is an error.
pub fn probabilities(
    model: &Model,
    stimuli: impl IntoIterator<Item = Stimulus>,
    session: Session,
) -> Result<Vec<f64>, StudyError> {
    let probability = |outcome: Predicted| Ok(outcome.map_err(|reason| declined(model, reason))?.0);
    outcomes(model, stimuli, session)?.into_iter().map(probability).collect()
}

pub(crate) fn declined(model: &Model, reason: Declined) -> StudyError {
    StudyError::Request(format!("{} cannot answer a display: {reason}", model.label))
}

/// `table` with two more columns: `p`, the probability of "a is heavier" or "causal", and
/// `log_evidence`. Both are empty where the model declines a display, and the monitor is told why.
pub fn predict(mut table: Table, model: &Model, session: Session) -> Result<Table, StudyError> {
    if table.is_empty() {
        return Err(TableError::new(table.source(), "there are no rows to predict").into());
    }
    let predicted =
        outcomes(model, tables::scenes(&table)?.iter().map(|scene| scene.stimulus), session)?;
    let mut declined =
        predicted.iter().enumerate().filter_map(|(row, outcome)| Some((row, outcome.err()?)));
    if let Some((row, reason)) = declined.next() {
        let (place, count) = (table.place(row), declined.count() + 1);
        session.monitor.note(&format!(
            "{} has no prediction for {count} row(s); the first is {place}: {reason}",
            model.label
        ));
    }
    for name in model.names(session.task)?.iter().filter(|name| {
        table.find(name).is_some()
            && !["gap", "masses"].contains(&name.as_str())
            && !model.has_setting(name)
    }) {
        session.monitor.note(&format!(
            "the column '{name}' does not set the model's {name}; use --set {name}=VALUE"
        ));
    }
    table.add("p", predicted.iter().map(|outcome| outcome.ok().map(|(p, _)| p).into()));
    table.add(
        "log_evidence",
        predicted.iter().map(|outcome| outcome.ok().and_then(|(_, evidence)| evidence).into()),
    );
    Ok(table)
}

/// `table` with a column for everything else that the model infers from each display.
pub fn infer(mut table: Table, model: &Model, session: Session) -> Result<Table, StudyError> {
    let (distinct, places) =
        merge_identical(tables::scenes(&table)?.iter().map(|scene| scene.stimulus));
    let prepared = model.prepare(session.task, &distinct, session.seed)?;
    session.monitor.begin("inferring", distinct.len());
    let mut answers = Vec::with_capacity(distinct.len());
    for batch in distinct.chunks(BATCH / 64) {
        session.proceed()?;
        answers.extend(prepared.queries(batch)?);
        session.monitor.advance(batch.len());
    }
    let names: IndexSet<&str> = answers.iter().flatten().map(|(name, _)| *name).collect();
    for name in names {
        table.add(
            name,
            places.iter().map(|&place| {
                answers[place]
                    .iter()
                    .find(|(known, _)| *known == name)
                    .map(|(_, value)| *value)
                    .into()
            }),
        );
    }
    Ok(table)
}
