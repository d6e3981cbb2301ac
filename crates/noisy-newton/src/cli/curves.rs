//! The command `psychometric`.

use clap::{Args, ValueEnum};
use noisy_newton_fit::psychometric::Sigmoid;
use noisy_newton_observer::LAPSE;
use noisy_newton_study::{self as study, Axis, CurveOptions};
use noisy_newton_tables::Table;

use super::input::Input;
use super::settings::ParameterFlags;
use super::{Context, Result};

/// The resamples behind a threshold's or a difference's interval, unless the user says.
const USUAL_DRAWS: usize = 1000;

#[derive(Debug, Args)]
pub struct Psychometric {
    #[command(flatten)]
    pub input: Input,
    /// The column of stimulus levels
    #[arg(long, value_name = "COL")]
    x: String,
    /// The column of answers, such as correct [default: response]
    #[arg(long, value_name = "COL")]
    y: Option<String>,
    /// Fit a curve for each value of this column
    #[arg(long, value_name = "COL")]
    by: Vec<String>,
    /// The axis of the curve [default: log for the derived ratios, otherwise linear]
    #[arg(long)]
    axis: Option<CurveAxis>,
    /// The shape of the curve
    #[arg(long, default_value = "normal")]
    curve: Shape,
    /// The answers are right or wrong choices between two, so the curve starts from one half
    #[arg(long)]
    two_choice: bool,
    /// Also find the level at which the curve has this probability
    #[arg(long, value_name = "P")]
    threshold: Option<f64>,
    /// Show how each pair of curves differ
    #[arg(long)]
    differences: bool,
    /// Resamples behind the 95% intervals [default: 1000 for thresholds and differences, or none]
    #[arg(long, value_name = "N")]
    bootstrap: Option<usize>,
    #[command(flatten)]
    values: ParameterFlags,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum CurveAxis {
    Linear,
    Log,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Shape {
    Normal,
    Logistic,
}

impl Psychometric {
    pub fn run(&self, context: &Context) -> Result<Table> {
        let analysis =
            if self.differences { study::curve_differences } else { study::psychometric };
        let options = self.options()?;
        Ok(analysis(self.input.read(context)?, &options, context.session)?)
    }

    fn options(&self) -> Result<CurveOptions> {
        let mut options = CurveOptions::new(&self.x);
        options.y = self.y.clone().unwrap_or(options.y);
        (options.by, options.threshold) = (self.by.clone(), self.threshold);
        let wants_intervals = self.differences || self.threshold.is_some();
        options.bootstrap = self.bootstrap.unwrap_or(if wants_intervals { USUAL_DRAWS } else { 0 });
        options.axis = match self.axis {
            None => options.axis,
            Some(CurveAxis::Linear) => Axis::Linear,
            Some(CurveAxis::Log) => Axis::Log,
        };
        options.family.two_choice = self.two_choice;
        options.family.sigmoid = match self.curve {
            Shape::Normal => Sigmoid::Normal,
            Shape::Logistic => Sigmoid::Logistic,
        };
        let fixed = (self.values.set.iter())
            .map(|(name, value)| ("--set", name, [value.parse().unwrap_or(f64::NAN); 2]));
        for (flag, name, range) in
            fixed.chain(self.values.bound.iter().map(|(name, range)| ("--bound", name, *range)))
        {
            if name != LAPSE || !range.iter().all(|end| (0.0..1.0).contains(end)) {
                return Err(format!(
                    "{flag} {name}: a curve's only setting is lapse, from 0 to less than 1"
                )
                .into());
            }
            options.family.lapse = range;
        }
        Ok(options)
    }
}
