//! Which trials are fitted together: by person, by condition, or several conditions at once.

use noisy_newton_fit::Dataset;
use noisy_newton_observer::Task;
use noisy_newton_tables::{Group, PARTICIPANT, TASK};

use crate::{StudyError, Trials};

/// How trials are divided among fits.
#[derive(Clone, Debug, Default)]
pub struct Grouping {
    /// The columns whose values each get their own parameters. Tasks always do.
    pub by: Vec<String>,
    /// Whether all participants have the same parameters. Otherwise each has their own.
    pub pooled: bool,
    /// The parameters that are the same in every group, which are then fitted together.
    pub shared: Vec<String>,
}

/// Trials of one task that have the same parameters.
pub(crate) struct Set {
    pub label: String,
    pub task: Task,
    pub rows: Vec<usize>,
}

/// The trials of one fit.
pub(crate) struct Unit {
    /// Whose they are, if each person has their own fit.
    pub person: Option<String>,
    pub sets: Vec<Set>,
}

/// The trials that one result speaks of.
pub(crate) struct Sample {
    pub group: Group,
    /// All of them, as one fit.
    pub whole: Unit,
    /// Each person's, unless they are pooled or there is only one.
    people: Vec<Unit>,
}

/// Every sample, with the columns that tell them apart.
pub(crate) struct Plan {
    pub by: Vec<String>,
    pub samples: Vec<Sample>,
}

impl Grouping {
    pub(crate) fn plan(&self, trials: &mut Trials) -> Result<Plan, StudyError> {
        let mut by = self.by.clone();
        if trials.tasks().len() > 1 && !by.iter().any(|name| name.eq_ignore_ascii_case(TASK)) {
            by.push(TASK.into());
        }
        let mut groups = trials.groups(&by)?;
        let (table, refuse) = (trials.table(), |why: &str| Err(StudyError::Request(why.into())));
        let mut within = Vec::new();
        if !self.shared.is_empty() {
            if groups.len() < 2 {
                return refuse("--share needs two groups of --by, or trials of both tasks");
            }
            within = std::mem::take(&mut by);
            groups = table.groups(&by)?;
        }
        let splits_people = (within.iter().filter_map(|name| table.find(name)))
            .any(|column| table.names_participants(column));
        if let Some(ids) = table.find(PARTICIPANT).filter(|_| !self.pooled)
            && let Some(row) = ids.cells.iter().position(|id| id.is_blank())
            && ids.cells.iter().any(|id| !id.is_blank())
        {
            let problem = "the trial has no participant; name one, or pass --pooled";
            return Err(table.complain(row, ids, problem).into());
        }
        let unit = |person: Option<String>, rows: Vec<usize>| {
            let set = |set: Group| Set {
                label: set.label(),
                task: trials.task(set.rows[0]),
                rows: set.rows,
            };
            Ok::<_, StudyError>(Unit {
                person,
                sets: table.split(rows, &within)?.into_iter().map(set).collect(),
            })
        };
        let mut samples = Vec::new();
        for group in groups {
            let mut people = trials.people(&group.rows);
            if self.pooled || splits_people || people.len() < 2 {
                people.clear();
            }
            let people = people.into_iter().map(|who| unit(Some(who.label()), who.rows));
            let people = people.collect::<Result<Vec<_>, _>>()?;
            if !within.is_empty()
                && !people.is_empty()
                && people.iter().all(|it| it.sets.len() == 1)
            {
                return refuse(
                    "--share joins each person's groups, but no one is in two; pass --pooled",
                );
            }
            samples.push(Sample { whole: unit(None, group.rows.clone())?, group, people });
        }
        Ok(Plan { by, samples })
    }
}

impl Plan {
    /// The number of fits of one model.
    pub fn fits(&self) -> usize {
        self.samples.iter().map(|sample| sample.units().len()).sum()
    }
}

impl Sample {
    pub fn units(&self) -> &[Unit] {
        if self.people.is_empty() { std::slice::from_ref(&self.whole) } else { &self.people }
    }

    pub fn is_per_person(&self) -> bool {
        !self.people.is_empty()
    }

    pub fn tasks(&self) -> Vec<Task> {
        let asked = |task: &Task| self.whole.sets.iter().any(|set| set.task == *task);
        Task::ALL.into_iter().filter(asked).collect()
    }
}

/// One person's rows in each of a unit's sets.
pub(crate) type Share = Vec<Vec<usize>>;

impl Unit {
    pub fn datasets(&self, trials: &Trials) -> Vec<Dataset> {
        self.datasets_of(trials, [&self.sets.iter().map(|set| set.rows.clone()).collect()])
    }

    /// The unit's rows, by who answered.
    pub fn shares(&self, trials: &Trials) -> Vec<Share> {
        let mut shares = indexmap::IndexMap::<String, Share>::new();
        for (place, set) in self.sets.iter().enumerate() {
            for who in trials.people(&set.rows) {
                let share = shares.entry(who.label());
                share.or_insert_with(|| vec![Vec::new(); self.sets.len()])[place] = who.rows;
            }
        }
        shares.into_values().collect()
    }

    /// The unit's data sets with only these people, who may be repeated.
    pub fn datasets_of<'s>(
        &self,
        trials: &Trials,
        shares: impl IntoIterator<Item = &'s Share, IntoIter: Clone>,
    ) -> Vec<Dataset> {
        let shares = shares.into_iter();
        let dataset = |(place, set): (usize, &Set)| {
            let rows: Vec<usize> =
                shares.clone().flat_map(|share| &share[place]).copied().collect();
            trials.dataset_of(set.task, &rows, self.person.is_none())
        };
        self.sets.iter().enumerate().map(dataset).collect()
    }
}
