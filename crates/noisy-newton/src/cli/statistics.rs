//! The command `stats`.

use clap::{Args, ValueEnum};
use noisy_newton_study::{self as study, Factors, StatsView};
use noisy_newton_tables::Table;

use super::input::Input;
use super::{Context, Result};

#[derive(Debug, Args)]
pub struct Stats {
    #[command(flatten)]
    pub input: Input,
    /// The column to analyse [default: rating, or else response]
    #[arg(long, value_name = "COL")]
    y: Option<String>,
    /// A factor that varies within each participant
    #[arg(long, value_name = "COL", value_delimiter = ',')]
    within: Vec<String>,
    /// A factor that varies between participants
    #[arg(long, value_name = "COL", value_delimiter = ',')]
    between: Vec<String>,
    /// Which table to make
    #[arg(long, default_value = "anova")]
    show: Show,
    /// Correlate with this column instead: over the factors' cells, or over rows
    #[arg(long, value_name = "COL", conflicts_with = "show")]
    correlate: Option<String>,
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

impl Stats {
    pub fn run(&self, context: &Context) -> Result<Table> {
        let (table, session) = (self.input.read(context)?, context.session);
        let factors = Factors {
            measure: self.y.clone(),
            within: self.within.clone(),
            between: self.between.clone(),
        };
        let view = match self.show {
            Show::Anova => StatsView::Anova,
            Show::Means => StatsView::Means,
            Show::Pairs => StatsView::Pairs,
        };
        Ok(match &self.correlate {
            Some(other) => study::correlate(table, &factors, other, session)?,
            None => study::stats(table, &factors, view, session)?,
        })
    }
}
