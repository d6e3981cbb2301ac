//! The commands and their flags.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand, ValueEnum};
use noisy_newton_observer::Task;

use super::input::Input;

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
    Simulate {
        /// A design file, or a built-in design such as sanborn-2013/mass-2
        design: String,
        /// How many to simulate [default: the design's number]
        #[arg(long, value_name = "N")]
        participants: Option<usize>,
        /// Simulate ratings on this scale [default: as the design says]
        #[arg(long, value_name = "LO:HI", value_parser = range, allow_hyphen_values = true)]
        scale: Option<[f64; 2]>,
        #[command(flatten)]
        model: OneModel,
    },
    /// Fit a model to trials by maximum likelihood
    Fit {
        #[command(flatten)]
        trials: TrialInput,
        #[command(flatten)]
        model: OneModel,
    },
    /// Fit several models to trials, and rank them by AIC
    Compare {
        #[command(flatten)]
        trials: TrialInput,
        /// The models, separated by commas or all [default: the main rivals]
        #[arg(long, value_name = "M,M")]
        models: Option<String>,
        #[command(flatten)]
        settings: Settings,
    },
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
    /// The question that observers answered: mass or causality [default: mass]
    #[arg(long, global = true)]
    pub task: Option<Task>,
    /// How to write the result [default: table on a terminal, otherwise by --out's extension, or csv]
    #[arg(long, global = true)]
    pub format: Option<OutputFormat>,
    /// Write the result here and not to standard output; for reproduce, a folder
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
}

#[derive(Debug, Args)]
pub struct TrialInput {
    #[command(flatten)]
    pub input: Input,
    /// Treat each value of this column separately
    #[arg(long, value_name = "COL")]
    pub by: Vec<String>,
    /// Accept mass judgments of displays that no collision could produce
    #[arg(long)]
    pub allow_impossible: bool,
    /// The answers are ratings on this scale, in the column rating
    #[arg(long, value_name = "LO:HI", value_parser = range, allow_hyphen_values = true)]
    pub scale: Option<[f64; 2]>,
}

#[derive(Debug, Args)]
pub struct OneModel {
    /// The model: NAME, or LABEL=NAME[SETTING=VALUE,...]
    #[arg(long, value_name = "M", default_value = "noisy-newton")]
    pub model: String,
    #[command(flatten)]
    pub settings: Settings,
}

#[derive(Debug, Args)]
pub struct Settings {
    #[command(flatten)]
    pub values: ParameterFlags,
    /// What the observer believes of the masses: equal or free
    #[arg(long)]
    pub masses: Option<String>,
    /// Take parameters from a table that fit saved, or from sanborn-2013 or kubricht-2018
    #[arg(long, value_name = "FIT")]
    pub from: Option<String>,
}

#[derive(Debug, Args)]
pub struct ParameterFlags {
    /// Give a parameter or option a value; in a fit, this fixes it
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
    /// Fit a parameter within these bounds
    #[arg(long, value_name = "NAME=LO:HI", value_parser = bounds)]
    pub bound: Vec<(String, [f64; 2])>,
}

#[derive(Debug, Args)]
pub struct Psychometric {
    #[command(flatten)]
    pub input: Input,
    /// The column of stimulus levels
    #[arg(long, value_name = "COL")]
    pub x: String,
    /// Fit a curve for each value of this column
    #[arg(long, value_name = "COL")]
    pub by: Vec<String>,
    /// The axis of the curve [default: log for the derived ratios, otherwise linear]
    #[arg(long)]
    pub axis: Option<CurveAxis>,
    /// Give each PSE a 95% interval from N resamples of the participants
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub bootstrap: usize,
    #[command(flatten)]
    pub values: ParameterFlags,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum CurveAxis {
    Linear,
    Log,
}

#[derive(Debug, Args)]
pub struct Stats {
    #[command(flatten)]
    pub input: Input,
    /// The column to analyse [default: rating, or else response]
    #[arg(long, value_name = "COL")]
    pub y: Option<String>,
    /// A factor that varies within each participant
    #[arg(long, value_name = "COL", value_delimiter = ',')]
    pub within: Vec<String>,
    /// A factor that varies between participants
    #[arg(long, value_name = "COL", value_delimiter = ',')]
    pub between: Vec<String>,
    /// Which table to make
    #[arg(long, default_value = "anova")]
    pub show: Show,
    /// Correlate with this column instead: over the factors' cells, or over rows
    #[arg(long, value_name = "COL", conflicts_with = "show")]
    pub correlate: Option<String>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Show {
    /// Every effect, with sphericity corrections, effect sizes and the multivariate test
    Anova,
    /// Each cell's mean over participants, with its interval
    Means,
    /// Paired t tests between the levels of each within factor
    Pairs,
}

pub fn assignment(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("expected a name, '=' and a value")?;
    Ok((name.trim().into(), value.trim().into()))
}

fn range(text: &str) -> Result<[f64; 2], &'static str> {
    let ends = text
        .split_once(':')
        .and_then(|(lo, hi)| Some([lo.trim().parse().ok()?, hi.trim().parse().ok()?]));
    ends.filter(|[lo, hi]| lo < hi).ok_or("expected two rising numbers, as in 0.5:4")
}

fn bounds(text: &str) -> Result<(String, [f64; 2]), &'static str> {
    let (name, ends) = assignment(text)?;
    Ok((name, range(&ends)?))
}
