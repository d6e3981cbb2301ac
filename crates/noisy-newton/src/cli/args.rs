//! The commands and their flags.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use noisy_newton_observer::Task;

use super::curves::Psychometric;
use super::fits::{Compare, Fit};
use super::input::Input;
use super::planning::Planning;
use super::settings::OneModel;
use super::simulations::{Recover, Sample, Simulate};
use super::statistics::Stats;

/// Bayesian models of how people judge colliding objects.
#[derive(Debug, Parser)]
#[command(name = "noisy-newton", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Regenerate the papers' figures, result tables and claims ledger
    Reproduce {
        /// Run only this paper, part or figure, such as sanborn-2013/figure-05
        #[arg(long, value_name = "ID")]
        only: Vec<String>,
        /// Write nothing, and fail if the saved results differ from fresh ones
        #[arg(long)]
        check: bool,
        /// A folder of trial tables named after the designs, such as sanborn-2013/mass-1.csv
        #[arg(long, value_name = "DIR", requires = "out")]
        data: Option<PathBuf>,
    },
    /// List every model with its parameters, defaults and bounds
    Models,
    /// Add a model's probability and log evidence to each row of a table of displays
    Predict {
        #[command(flatten)]
        input: Input,
        /// Also add posterior estimates and, for causality, the probability of each impression
        #[arg(long)]
        estimates: bool,
        #[command(flatten)]
        model: OneModel,
    },
    /// Make a trial table of simulated participants
    Simulate(Simulate),
    /// Fit a model to trials by maximum likelihood
    Fit(Fit),
    /// Fit several models to trials, and rank them by AIC
    Compare(Compare),
    /// Find out by simulation whether a design can tell models and parameters apart
    Recover(Recover),
    /// Choose the displays that best tell models apart, and find how many participants are needed
    Design(Planning),
    /// Write a design as a jsPsych study, into the folder --out
    Experiment(Sample),
    /// Fit psychometric curves, and find points of subjective equality
    Psychometric(Psychometric),
    /// Analysis of variance, cell means, paired t tests or correlation, for any table
    Stats(Stats),
    /// Say whether features support properties in a modal context, with the derivation
    Modal {
        /// A context file, or a built-in context such as jepson-1996/ball
        context: String,
        /// Also measure each order numerically, as a slope against ε
        #[arg(long)]
        measure: bool,
    },
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Common {
    /// The question that observers answered: mass or causality [default: the column task, or else mass]
    #[arg(long, global = true)]
    pub task: Option<Task>,
    /// How to write the result [default: table on a terminal, otherwise by --out's extension, or csv]
    #[arg(long, global = true)]
    pub format: Option<OutputFormat>,
    /// Write the result here and not to standard output; for reproduce, design and experiment, what they make
    #[arg(long, global = true, value_name = "PATH")]
    pub out: Option<PathBuf>,
    /// The source of all randomness
    #[arg(long, global = true, default_value_t = 1)]
    pub seed: u64,
    /// How many threads to use; results do not depend on it [default: one per core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum OutputFormat {
    Table,
    Csv,
    Json,
    Xlsx,
}

pub fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected a name, '=' and a value")?;
    Ok((name.trim().into(), value.trim().into()))
}

pub fn range(text: &str) -> Result<[f64; 2], &'static str> {
    let ends = text
        .split_once(':')
        .and_then(|(lo, hi)| Some([lo.trim().parse().ok()?, hi.trim().parse().ok()?]));
    ends.filter(|[lo, hi]| lo < hi).ok_or("expected two rising numbers, as in 0.5:4")
}

pub fn bounds(text: &str) -> Result<(String, [f64; 2]), &'static str> {
    let (name, ends) = assignment(text)?;
    Ok((name, range(&ends)?))
}
