//! A model's predictions for a table of displays.

use indexmap::IndexSet;
use noisy_newton_fit::with_lapse;
use noisy_newton_observer::{Declined, Model, Stimulus, merge_identical};
use noisy_newton_tables::{self as tables, Table, TableError};

use crate::{Session, StudyError};

/// Stimuli per batch: enough to keep every thread busy, and few enough for progress to show.
const BATCH: usize = 16_384;

/// The probability of a yes after lapses, and the log evidence if the model has one.
type Predicted = Result<(f64, Option<f64>), Declined>;

fn outcomes(
    model: &Model,
    distinct: &[Stimulus],
    session: Session,
) -> Result<Vec<Predicted>, StudyError> {
    let prepared = model.prepare(session.task, distinct, session.seed)?;
    prepared.caveat(distinct).into_iter().for_each(|caveat| session.monitor.note(caveat));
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
    Ok(predicted)
}

/// A table's distinct stimuli, and each row's place among them.
fn stimuli_of(table: &Table) -> Result<(Vec<Stimulus>, Vec<usize>), TableError> {
    let mut failure = None;
    let scenes =
        tables::each_scene(table).map_while(|scene| scene.map_err(|it| failure = Some(it)).ok());
    let merged = merge_identical(scenes.map(|scene| scene.stimulus));
    failure.map_or(Ok(merged), Err)
}

/// The probability of a yes for each stimulus, lapses included. A declined stimulus is an error.
pub fn probabilities(
    model: &Model,
    stimuli: impl IntoIterator<Item = Stimulus>,
    session: Session,
) -> Result<Vec<f64>, StudyError> {
    let (distinct, places) = merge_identical(stimuli);
    let predicted = outcomes(model, &distinct, session)?;
    places
        .into_iter()
        .map(|place| Ok(predicted[place].map_err(|it| declined(model, it))?.0))
        .collect()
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
    let (distinct, places) = stimuli_of(&table)?;
    let of_distinct = outcomes(model, &distinct, session)?;
    drop(distinct);
    let predicted = || places.iter().map(|&place| of_distinct[place]);
    let mut declined =
        predicted().enumerate().filter_map(|(row, outcome)| Some((row, outcome.err()?)));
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
    table.add("p", predicted().map(|outcome| outcome.ok().map(|(p, _)| p).into()));
    table.add(
        "log_evidence",
        predicted().map(|outcome| outcome.ok().and_then(|(_, evidence)| evidence).into()),
    );
    Ok(table)
}

/// `table` with a column for everything else that the model infers from each display.
pub fn infer(mut table: Table, model: &Model, session: Session) -> Result<Table, StudyError> {
    let (distinct, places) = stimuli_of(&table)?;
    let prepared = model.prepare(session.task, &distinct, session.seed)?;
    session.monitor.begin("inferring", distinct.len());
    let mut answers = Vec::with_capacity(distinct.len());
    for batch in distinct.chunks(BATCH / 256) {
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
