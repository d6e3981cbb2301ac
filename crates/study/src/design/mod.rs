//! Experimental designs, read from TOML. `docs/designs.md` describes the format.

mod display;
mod levels;

use indexmap::IndexMap;
use noisy_newton_observer::{Task, stream};
use noisy_newton_tables::{Cell, Column, PARTICIPANT, Table};
use rand::seq::{IndexedRandom, SliceRandom};
use serde::Deserialize;

use self::display::Variables;
use self::levels::Levels;
use crate::StudyError;

/// The version of the design format that this release reads.
const FORMAT: u32 = 1;
/// The most trials, over all participants, that a design may make.
pub const MOST_TRIALS: usize = 10_000_000;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: u32,
    title: String,
    task: String,
    participants: usize,
    repetitions: usize,
    #[serde(default)]
    crossed: IndexMap<String, Levels>,
    #[serde(default)]
    drawn: IndexMap<String, Levels>,
}

/// Which displays each participant sees.
#[derive(Clone, Debug)]
pub struct Design {
    /// What the design is called. It also names the design's random streams.
    pub title: String,
    /// The question that participants answer.
    pub task: Task,
    /// How many took part.
    pub participants: usize,
    /// How often each participant sees each combination of the crossed variables.
    pub repetitions: usize,
    name: String,
    crossed: Vec<(String, Vec<Cell>)>,
    drawn: Vec<(String, Vec<Cell>)>,
}

impl Design {
    /// Reads the contents of the design file called `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self, StudyError> {
        let complain = |problem: String| StudyError::Design { name: name.into(), problem };
        let file: File = toml::from_str(text).map_err(|error| complain(error.to_string()))?;
        if file.format != FORMAT {
            return Err(complain(format!(
                "the design has format {}, but this release reads format {FORMAT}",
                file.format
            )));
        }
        let expand = |variables: IndexMap<String, Levels>| -> Result<Vec<_>, StudyError> {
            let expanded = variables.into_iter().map(|(name, levels)| match levels.expand() {
                Ok(cells) => Ok((name, cells)),
                Err(problem) => Err(complain(format!("{name}: {problem}"))),
            });
            expanded.collect()
        };
        let design = Self {
            name: name.into(),
            title: file.title,
            task: file.task.parse().map_err(|error| complain(format!("{error}")))?,
            participants: file.participants,
            repetitions: file.repetitions,
            crossed: expand(file.crossed)?,
            drawn: expand(file.drawn)?,
        };
        display::check_names(
            design.crossed.iter().chain(&design.drawn).map(|(name, _)| name.as_str()),
        )
        .map_err(complain)?;
        design.count(&[design.repetitions], &design.crossed)?;
        Ok(design)
    }

    fn complain(&self, problem: impl ToString) -> StudyError {
        StudyError::Design { name: self.name.clone(), problem: problem.to_string() }
    }

    /// The product of `factors` and the variables' numbers of levels, if that is within the limit.
    fn count(
        &self,
        factors: &[usize],
        variables: &[(String, Vec<Cell>)],
    ) -> Result<usize, StudyError> {
        let levels = variables.iter().map(|(_, levels)| levels.len());
        match factors.iter().copied().chain(levels).fold(1, usize::saturating_mul) {
            0 => Err(self.complain("there must be at least one participant and one repetition")),
            count if count > MOST_TRIALS => {
                Err(self
                    .complain(format!("that makes more than the limit of {MOST_TRIALS} trials")))
            }
            count => Ok(count),
        }
    }

    /// Every display that the design can show, once each. All are equally likely.
    pub fn displays(&self) -> Result<Table, StudyError> {
        let variables = [&self.crossed[..], &self.drawn].concat();
        let combinations =
            (0..self.count(&[], &variables)?).map(|index| combination(&variables, index));
        display::tabulate(combinations).map_err(|problem| self.complain(problem))
    }

    /// The trials of so many participants, each in their own random order, without answers.
    pub fn trials(&self, participants: usize, seed: u64) -> Result<Table, StudyError> {
        let each = self.count(&[participants, self.repetitions], &self.crossed)? / participants;
        let of_participant = |participant: usize| {
            let mut rng = stream(seed, &format!("{} trials {participant}", self.title));
            let mut order: Vec<usize> = (0..each).collect();
            order.shuffle(&mut rng);
            order.into_iter().map(move |index| {
                let mut variables = combination(&self.crossed, index);
                variables.extend(self.drawn.iter().filter_map(|(name, levels)| {
                    Some((name.as_str(), levels.choose(&mut rng)?.clone()))
                }));
                variables
            })
        };
        let mut table = display::tabulate((0..participants).flat_map(of_participant))
            .map_err(|problem| self.complain(problem))?;
        let name = |participant: usize| {
            std::iter::repeat_n(Cell::from(format!("simulated-{}", participant + 1)), each)
        };
        let numbers = (1..=each).cycle().take(table.len()).map(Cell::from);
        table.insert(0, Column::new("trial", numbers.collect()));
        table.insert(0, Column::new(PARTICIPANT, (0..participants).flat_map(name).collect()));
        Ok(table)
    }
}

/// The combination of levels with this index, in which the last variable changes fastest.
fn combination(variables: &[(String, Vec<Cell>)], mut index: usize) -> Variables<'_> {
    let mut chosen = Variables::new();
    for (name, levels) in variables.iter().rev() {
        chosen.push((name, levels[index % levels.len()].clone()));
        index /= levels.len();
    }
    chosen
}
