//! Simulated participants: a model answering the trials of a design.

use noisy_newton_observer::{Model, stream};
use noisy_newton_tables::{self as tables, Cell, Table};
use rand::RngExt;

use crate::{Design, Session, StudyError, probabilities};

/// The column that marks simulated trials, and every result computed from them.
pub const SIMULATED_FROM: &str = "simulated_from";

/// A trial table in which `model` takes the place of `participants` people.
pub fn simulate(
    design: &Design,
    model: &Model,
    participants: usize,
    session: Session,
) -> Result<Table, StudyError> {
    let session = Session { task: design.task, ..session };
    let mut table = design.trials(participants, session.seed)?;
    let chances =
        probabilities(model, tables::scenes(&table)?.iter().map(|scene| scene.stimulus), session)?;
    let mut responses = Vec::with_capacity(table.len());
    for (participant, chances) in chances.chunks(table.len() / participants).enumerate() {
        let mut rng = stream(session.seed, &format!("{} answers {participant}", design.title));
        responses.extend(chances.iter().map(|&p| Cell::from(f64::from(rng.random::<f64>() < p))));
    }
    table.add("response", responses);
    table.add(SIMULATED_FROM, vec![model.to_string().into(); table.len()]);
    Ok(table)
}
