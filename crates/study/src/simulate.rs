//! Simulated participants: a model answering the trials of a design.

use noisy_newton_fit::RatingScale;
use noisy_newton_observer::{Model, Stream, stream};
use noisy_newton_tables::{self as tables, Cell, TASK, Table};
use rand::RngExt;
use rand_distr::StandardNormal;

use crate::population::Person;
use crate::trials::rating_scale;
use crate::{Design, Population, SIMULATED_FROM, Session, StudyError};

/// A trial table in which `model` takes the place of `participants` people.
pub fn simulate(
    design: &Design,
    model: &Model,
    participants: usize,
    session: Session,
) -> Result<Table, StudyError> {
    Population::new(model.clone(), 0.0).simulate(design, participants, session)
}

impl Population {
    /// A trial table of so many simulated people.
    pub fn simulate(
        &self,
        design: &Design,
        participants: usize,
        session: Session,
    ) -> Result<Table, StudyError> {
        Ok(answered(design, self, participants, session)?.0)
    }
}

/// The trial table, and the people who answered it.
pub(crate) fn answered(
    design: &Design,
    population: &Population,
    participants: usize,
    session: Session,
) -> Result<(Table, Vec<Person>), StudyError> {
    let session = Session { task: design.task, ..session };
    let mut table = design.trials(participants, session.seed)?;
    let stimuli = tables::scenes(&table)?.into_iter().map(|scene| scene.stimulus).collect();
    let people = population.people(stimuli, participants, session)?;
    let scale = design.scale.map(|ends| rating_scale(ends, &[])).transpose()?;
    let mut answers = Vec::with_capacity(table.len());
    for (participant, person) in people.iter().enumerate() {
        let (chances, lapse) = (&person.chances, person.lapse());
        let mut rng = stream(session.seed, &format!("{} answers {participant}", design.title));
        match scale {
            None => answers.extend(
                chances
                    .iter()
                    .map(|p| f64::from(rng.random::<f64>() < lapse / 2.0 + (1.0 - lapse) * p)),
            ),
            Some(scale) => answers.extend(ratings(chances, lapse, scale, rng)),
        }
    }
    table.add(
        if scale.is_some() { "rating" } else { "response" },
        answers.into_iter().map(Cell::from),
    );
    table.fill(TASK, design.task.to_string());
    table.fill(SIMULATED_FROM, population.to_string());
    Ok((table, people))
}

/// One person's ratings. Each keeps up to a quarter of the scale from either end, and scatters by
/// 10 to 20% of it.
fn ratings(
    chances: &[f64],
    lapse: f64,
    scale: RatingScale,
    mut rng: Stream,
) -> impl Iterator<Item = f64> {
    let [lo, hi] = scale.ends();
    let mut share = |from: f64, to: f64| (hi - lo) * rng.random_range(from..to);
    let (low, high, noise) = (lo + share(0.0, 0.25), hi - share(0.0, 0.25), share(0.1, 0.2));
    chances.iter().map(move |p| {
        let (lapses, guess) = (rng.random::<f64>() < lapse, scale.guess(rng.random()));
        let considered =
            scale.nearest(low + p * (high - low) + noise * rng.sample::<f64, _>(StandardNormal));
        if lapses { guess } else { considered }
    })
}
