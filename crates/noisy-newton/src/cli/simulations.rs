//! The commands `simulate` and `recover`.

use clap::{Args, ValueEnum};
use noisy_newton_experiments::designs;
use noisy_newton_study::{Design, Population, Recovery};
use noisy_newton_tables::Table;

use super::args::range;
use super::fits::IntervalFlags;
use super::settings::{OneModel, Populations};
use super::{Context, Result};

#[derive(Debug, Args)]
pub struct Sample {
    /// A design file, or a built-in design such as sanborn-2013/mass-2
    pub design: String,
    /// How many participants [default: the design's number]
    #[arg(long, value_name = "N")]
    participants: Option<usize>,
    /// Answers are ratings on this scale [default: as the design says]
    #[arg(long, value_name = "LO:HI", value_parser = range, allow_hyphen_values = true)]
    scale: Option<[f64; 2]>,
}

impl Sample {
    pub fn design(&self, context: &Context) -> Result<Design> {
        let mut design = designs::load(&self.design)?;
        context.agrees_with(&[design.task], &self.design)?;
        design.scale = self.scale.or(design.scale);
        design.participants = self.participants.unwrap_or(design.participants);
        Ok(design)
    }
}

#[derive(Debug, Args)]
pub struct Simulate {
    #[command(flatten)]
    pub sample: Sample,
    #[command(flatten)]
    model: OneModel,
    /// How much people differ: the standard deviation of each parameter's logarithm
    #[arg(long, value_name = "SD", default_value_t = 0.0)]
    spread: f64,
}

impl Simulate {
    pub fn run(&self, context: &Context) -> Result<Table> {
        let design = self.sample.design(context)?;
        let population = Population::new(self.model.resolve(design.task, context)?, self.spread);
        Ok(population.simulate(&design, design.participants, context.session)?)
    }
}

#[derive(Debug, Args)]
pub struct Recover {
    #[command(flatten)]
    pub sample: Sample,
    #[command(flatten)]
    populations: Populations,
    /// How many data sets each model makes
    #[arg(long, value_name = "N", default_value_t = 20)]
    simulations: u32,
    /// The number of the first data set, for running a study in parts
    #[arg(long, value_name = "N", default_value_t = 1)]
    first: u32,
    /// Fit each data set with one set of parameters [default: one for each person]
    #[arg(long)]
    pooled: bool,
    /// Which table to make
    #[arg(long, default_value = "confusion")]
    show: View,
    #[command(flatten)]
    intervals: IntervalFlags,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum View {
    /// How often each model is selected for the data of each
    Confusion,
    /// Each parameter's bias, error and coverage
    Parameters,
    /// Every estimate beside its true value
    Fits,
}

impl Recover {
    pub fn run(&self, context: &Context) -> Result<Table> {
        let (design, first) = (self.sample.design(context)?, self.first as usize);
        let recovery = Recovery {
            populations: self.populations.resolve(design.task, context)?,
            participants: design.participants,
            simulations: first..first + self.simulations as usize,
            pooled: self.pooled,
            design,
        };
        Ok(match self.show {
            View::Confusion => recovery.confusion(context.session)?,
            View::Parameters => recovery.parameters(self.intervals.chosen()?, context.session)?,
            View::Fits => recovery.fits(self.intervals.chosen()?, context.session)?,
        })
    }
}
