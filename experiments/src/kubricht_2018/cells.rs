//! Mean answers in the cells of a factorial design.

use noisy_newton_fit::Tally;
use noisy_newton_fit::stats::{self, Correlation, FTest, Subject};
use noisy_newton_observer::{Model, Task};
use noisy_newton_study::probabilities;
use noisy_newton_tables as tables;

use crate::designs;
use crate::error::Result;
use crate::observed::{Participants, levels_of};
use crate::part::Context;
use crate::replication::{effect, factors, mean_and_error};

/// A design's name, and each factor's column and levels.
pub struct Factorial {
    pub design: &'static str,
    pub task: Task,
    pub factors: &'static [(&'static str, &'static [f64])],
}

/// A mean from 0 to 1 in each cell, with the last factor changing fastest.
pub type Cells = Vec<f64>;

impl Factorial {
    fn cells(
        &self,
        table: &tables::Table,
        tally: impl Fn(usize) -> Tally,
        groups: &[Vec<usize>],
    ) -> Result<Vec<Cells>> {
        let mut places = vec![0; table.len()];
        for (name, levels) in self.factors {
            places
                .iter_mut()
                .zip(levels_of(table, name, levels)?)
                .for_each(|(place, level)| *place = *place * levels.len() + level);
        }
        let of_group = |rows: &Vec<usize>| {
            let mut tallies = vec![
                Tally::default();
                self.factors.iter().map(|(_, levels)| levels.len()).product()
            ];
            rows.iter().for_each(|&row| tallies[places[row]] += tally(row));
            tallies.into_iter().map(Tally::proportion).collect()
        };
        Ok(groups.iter().map(of_group).collect())
    }

    pub fn of_people(&self, participants: &Participants) -> Result<Vec<Cells>> {
        let people: Vec<Vec<usize>> =
            participants.people().into_iter().map(|person| person.rows).collect();
        self.cells(participants.trials.table(), |row| participants.trials.tally(row), &people)
    }

    pub fn of_model(&self, context: &Context, model: &Model) -> Result<Cells> {
        let displays = designs::load(self.design)?.displays()?;
        let chances = probabilities(
            model,
            tables::scenes(&displays)?.iter().map(|scene| scene.stimulus),
            context.session(self.task),
        )?;
        Ok(self
            .cells(
                &displays,
                |row| Tally::expected(chances[row]),
                &[(0..displays.len()).collect()],
            )?
            .concat())
    }

    pub fn stimuli(&self) -> Result<f64> {
        Ok(designs::load(self.design)?.displays()?.len() as f64)
    }
}

/// Each cell's mean over participants.
pub fn grand_means(people: &[&Cells]) -> Cells {
    (0..people.first().map_or(0, |cells| cells.len()))
        .map(|cell| mean_and_error(people.iter().map(|cells| cells[cell])).0)
        .collect()
}

/// r² between the participants' means and a model, over the first `count` cells.
pub fn fit_of(people: &[&Cells], model: &Cells, count: usize) -> f64 {
    Correlation::of(&grand_means(people)[..count], &model[..count]).r.powi(2)
}

/// The multivariate test, which is the kind that the paper prints, on the cells that `select` takes.
pub fn multivariate(
    people: &[&Cells],
    within: &[(&str, usize)],
    select: impl Fn(&Cells) -> Cells,
    tested: &str,
) -> Option<FTest> {
    let subjects: Vec<Subject> =
        people.iter().map(|cells| Subject { levels: Vec::new(), cells: select(cells) }).collect();
    effect(&stats::anova(&factors(within), &[], &subjects).ok()?, tested)?.multivariate
}
