//! The commands `fit` and `compare`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use noisy_newton_observer::Task;
use noisy_newton_study::{
    self as study, Contest, Grouping, Intervals, Likelihood, Reading, Trials,
};
use noisy_newton_tables::Table;

use super::args::range;
use super::input::Input;
use super::settings::{ManyModels, OneModel};
use super::{Context, Result, report};

const USUAL_DRAWS: usize = 500;

#[derive(Debug, Args)]
pub struct Fit {
    #[command(flatten)]
    pub trials: TrialInput,
    #[command(flatten)]
    pub model: OneModel,
    #[command(flatten)]
    intervals: IntervalFlags,
}

#[derive(Debug, Args)]
pub struct Compare {
    #[command(flatten)]
    pub trials: TrialInput,
    #[command(flatten)]
    models: ManyModels,
    /// Also score each of up to K folds of participants under a fit to the others
    #[arg(long, value_name = "K", num_args = 0..=1, default_missing_value = "10")]
    cross_validate: Option<usize>,
    /// Which table to make
    #[arg(long, default_value = "ranking")]
    show: View,
    /// Also write a page, tables and figures for a results section into this folder
    #[arg(long, value_name = "DIR")]
    report: Option<PathBuf>,
    #[command(flatten)]
    intervals: IntervalFlags,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
enum View {
    /// The models in order of AIC
    Ranking,
    /// The ranking for each person
    People,
    /// Every model's parameters
    Parameters,
    /// Each trial with every model's prediction and log likelihood
    Trials,
}

#[derive(Debug, Args)]
pub struct TrialInput {
    #[command(flatten)]
    pub input: Input,
    /// Give each value of this column its own parameters
    #[arg(long, value_name = "COL")]
    by: Vec<String>,
    /// Give all participants the same parameters [default: each their own]
    #[arg(long)]
    pooled: bool,
    /// Fit the groups of --by, or both tasks, together, with these parameters (or all) in common
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    share: Vec<String>,
    /// Accept mass judgments of displays that no collision could produce
    #[arg(long)]
    allow_impossible: bool,
    /// The answers are ratings on this scale, in the column rating
    #[arg(long, value_name = "LO:HI", value_parser = range, allow_hyphen_values = true)]
    scale: Option<[f64; 2]>,
}

#[derive(Debug, Args)]
pub struct IntervalFlags {
    /// How to find each fit's 95% intervals [default: wald]
    #[arg(long)]
    interval: Option<Method>,
    /// Find intervals from N resamples [default: 500 with --interval bootstrap]
    #[arg(long, value_name = "N")]
    bootstrap: Option<usize>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Method {
    Wald,
    Profile,
    Bootstrap,
}

impl IntervalFlags {
    pub fn chosen(&self) -> Result<Intervals> {
        match (self.interval, self.bootstrap) {
            (None | Some(Method::Wald), None) => Ok(Intervals::Wald),
            (Some(Method::Profile), None) => Ok(Intervals::Profile),
            (Some(Method::Bootstrap), None) => Ok(Intervals::Bootstrap(USUAL_DRAWS)),
            (None | Some(Method::Bootstrap), Some(draws)) => Ok(Intervals::Bootstrap(draws)),
            _ => Err("--bootstrap: --interval asks for another kind of interval".into()),
        }
    }
}

impl TrialInput {
    /// The trials, and the task whose parameters the flags may name.
    pub fn read(&self, context: &Context) -> Result<(Trials, Task)> {
        let reading = Reading { scale: self.scale, allow_impossible: self.allow_impossible };
        let trials = Trials::new(self.input.read(context)?, reading, context.session)?;
        let tasks = trials.tasks();
        context.agrees_with(&tasks, &trials.table().source())?;
        // Causality comes last, and has every parameter that mass has.
        Ok((trials, tasks.last().copied().unwrap_or_default()))
    }

    fn grouping(&self) -> Grouping {
        Grouping { by: self.by.clone(), pooled: self.pooled, shared: self.share.clone() }
    }
}

impl Fit {
    pub fn likelihood(&self, context: &Context) -> Result<Likelihood> {
        let (mut trials, task) = self.trials.read(context)?;
        let model = self.model.resolve(task, context)?;
        Ok(Likelihood::new(&mut trials, &model, &self.trials.grouping(), context.session)?)
    }

    pub fn run(&self, context: &Context) -> Result<Table> {
        let intervals = self.intervals.chosen()?;
        let (mut trials, task) = self.trials.read(context)?;
        let model = self.model.resolve(task, context)?;
        Ok(study::fit(&mut trials, &model, &self.trials.grouping(), intervals, context.session)?)
    }
}

impl Compare {
    pub fn run(&self, context: &Context) -> Result<Table> {
        let intervals = self.intervals.chosen()?;
        self.report
            .iter()
            .try_for_each(|folder| report::check(folder, &self.trials.input.files))?;
        let (mut trials, task) = self.trials.read(context)?;
        let reports = self.report.is_some();
        let contest = Contest {
            rivals: self.models.resolve(&trials.tasks(), trials.background_moves(), context)?,
            references: vec![noisy_newton_models::published(task)?],
            grouping: self.trials.grouping(),
            folds: self.cross_validate,
            intervals: (reports || self.show == View::Parameters).then_some(intervals),
            score_trials: reports || self.show == View::Trials,
        };
        let comparison = study::compare(&mut trials, &contest, context.session)?;
        self.report.iter().try_for_each(|folder| report::write(folder, &comparison, context))?;
        Ok(match self.show {
            View::Ranking => comparison.ranking(),
            View::People => comparison.people(),
            View::Parameters => comparison.parameters(),
            View::Trials => comparison.trials(),
        })
    }
}
