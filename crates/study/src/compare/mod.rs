//! Several models fitted to the same trials, and every table that follows from that.

mod agreement;
mod cross_validation;
mod methods;
mod ranking;

use noisy_newton_observer::Model;
use noisy_newton_tables::{Cell, PARTICIPANT, Table};
use rayon::prelude::*;

use crate::fitter::{Fitted, Fitter};
use crate::fitting::estimates;
use crate::grouping::{Plan, Sample};
use crate::results::join_groups;
use crate::{Grouping, Intervals, Session, StudyError, Trials};

/// What to compare, and how.
#[derive(Clone, Debug, Default)]
pub struct Contest {
    /// The models that are ranked.
    pub rivals: Vec<Model>,
    /// Models that are shown beside them, as chance and the saturated model always are.
    pub references: Vec<Model>,
    /// Which trials are fitted together.
    pub grouping: Grouping,
    /// The number of folds of participants for cross-validation, if that is wanted.
    pub folds: Option<usize>,
    /// The intervals for [`Comparison::parameters`], which is empty without them.
    pub intervals: Option<Intervals>,
    /// Whether to score each trial, for [`Comparison::trials`] and [`Comparison::agreement`].
    pub score_trials: bool,
}

impl Contest {
    /// Each model with one set of parameters for everyone, as in the 2013 paper.
    pub fn pooled(rivals: &[Model]) -> Self {
        let grouping = Grouping { pooled: true, ..Grouping::default() };
        Self { rivals: rivals.to_vec(), grouping, ..Self::default() }
    }
}

/// One model on one sample.
pub(crate) struct Entry<'a> {
    pub model: &'a Model,
    is_rival: bool,
    /// A fit for each unit, or why the model cannot score them all.
    pub fits: Result<Vec<Fitted>, StudyError>,
    held_out_nll: Option<f64>,
}

/// The fits of a [`Contest`].
pub struct Comparison<'a> {
    trials: &'a Trials,
    contest: &'a Contest,
    pub(crate) plan: Plan,
    /// For each sample, the rivals and then the references.
    pub(crate) entries: Vec<Vec<Entry<'a>>>,
    seed: u64,
}

/// Fits every model. AIC compares only over identical trials, so a model that cannot score all of
/// a group's is left out of its ranking.
pub fn compare<'a>(
    trials: &'a mut Trials,
    contest: &'a Contest,
    session: Session,
) -> Result<Comparison<'a>, StudyError> {
    let plan = contest.grouping.plan(trials)?;
    let (trials, shared) = (&*trials, &contest.grouping.shared);
    let fitter = Fitter {
        trials,
        shared,
        intervals: contest.intervals,
        scores: contest.score_trials,
        session,
    };
    fitter.check(&contest.rivals)?;
    if let Some(folds) = contest.folds {
        plan.samples
            .iter()
            .try_for_each(|sample| cross_validation::check(trials, sample, folds))?;
    }
    let models: Vec<&Model> = contest.rivals.iter().chain(&contest.references).collect();
    let validations = contest.folds.map_or(0, |_| plan.samples.len());
    session.monitor.begin("comparing", (plan.fits() + validations) * models.len());

    let enter = |sample: &Sample, place: usize| {
        let model = models[place];
        let fits = match fitter.fit_all(sample, model) {
            Err(cause) if cause.row().is_none() => return Err(trials.blame(model, cause)),
            fits => fits.map_err(|cause| trials.blame(model, cause)),
        };
        let held_out_nll = (contest.folds.filter(|_| fits.is_ok()))
            .map(|folds| cross_validation::held_out_nll(fitter, &sample.whole, model, folds))
            .transpose()
            .map_err(|cause| trials.blame(model, cause))?;
        Ok(Entry { model, is_rival: place < contest.rivals.len(), fits, held_out_nll })
    };
    let entered: Vec<Vec<_>> = (plan.samples.par_iter())
        .map(|sample| (0..models.len()).into_par_iter().map(|place| enter(sample, place)).collect())
        .collect();
    let mut entries = Vec::new();
    for sample in entered {
        let sample = sample.into_iter().collect::<Result<Vec<Entry>, _>>()?;
        let reasons: Vec<_> = sample
            .iter()
            .filter(|it| it.is_rival)
            .filter_map(|it| it.fits.as_ref().err())
            .collect();
        if let Some(&reason) = reasons.first().filter(|_| reasons.len() == contest.rivals.len()) {
            return Err(reason.clone());
        }
        reasons
            .iter()
            .for_each(|why| session.monitor.note(&format!("left out of the ranking: {why}")));
        entries.push(sample);
    }
    Ok(Comparison { trials, contest, plan, entries, seed: session.seed })
}

impl Comparison<'_> {
    fn table(&self, of_sample: impl Fn(&Sample, &[Entry]) -> Table) -> Table {
        let samples = self.plan.samples.iter().zip(&self.entries);
        let tables = samples.map(|(sample, entries)| (&sample.group, of_sample(sample, entries)));
        join_groups(self.trials.table(), &self.plan.by, tables.collect())
    }

    /// The columns that tell the tables' groups apart.
    pub fn by(&self) -> &[String] {
        &self.plan.by
    }

    /// Whether any group has a fit for each of several people.
    pub fn is_per_person(&self) -> bool {
        self.plan.samples.iter().any(Sample::is_per_person)
    }

    /// Every rival's parameters, as [`fit`](crate::fit) gives them.
    pub fn parameters(&self) -> Table {
        self.table(|sample, entries| {
            let mut table = Table::default();
            for entry in entries.iter().filter(|entry| entry.is_rival) {
                let fits = entry.fits.iter();
                fits.for_each(|fits| table.append(estimates(sample, entry.model, fits, self.seed)));
            }
            table
        })
    }

    /// How many trials each participant answered, and their mean answer.
    pub fn participants(&self) -> Table {
        self.table(|sample, _| {
            let mut table =
                Table::with_columns([PARTICIPANT, "answers_to", "trials", "mean_answer"]);
            for task in sample.tasks() {
                let mut rows = sample.group.rows.clone();
                rows.retain(|&row| self.trials.task(row) == task);
                for person in self.trials.people(&rows) {
                    let sum: noisy_newton_fit::Tally =
                        person.rows.iter().map(|&row| self.trials.sum(row)).sum();
                    let (name, task) = (person.label().into(), task.to_string().into());
                    table.push([name, task, sum.trials.into(), sum.proportion().into()]);
                }
            }
            table
        })
    }

    /// The answered rows, with each model's expected answer and log likelihood.
    pub fn trials(&self) -> Table {
        let mut table = self.trials.table().clone();
        // A participant who was named after a file has no column of their own yet.
        if let Some(ids) = table.find(PARTICIPANT).filter(|ids| ids.hidden).cloned()
            && !table.columns().any(|column| column.cells == ids.cells)
        {
            table.add(PARTICIPANT, ids.cells);
        }
        for (place, model) in self.contest.rivals.iter().chain(&self.contest.references).enumerate()
        {
            let [mut expected, mut logs] = [(); 2].map(|()| vec![Cell::Empty; table.len()]);
            let fits = self.entries.iter().flat_map(|entries| entries[place].fits.iter().flatten());
            for score in fits.flat_map(|fitted| &fitted.scores) {
                (expected[score.row], logs[score.row]) =
                    (score.expected.into(), score.log_likelihood.into());
            }
            table.add(&format!("expected_{}", model.label), expected);
            table.add(&format!("log_likelihood_{}", model.label), logs);
        }
        table
    }
}
