//! Judging published human results against the user's participants.
//!
//! Two samples never agree to the printed digit. A number is reproduced if it lies within the 95%
//! interval for the difference between a sample of the paper's size and the user's, with the
//! standard error from a bootstrap over participants. So about one row in twenty differs by chance.

use noisy_newton_fit::bootstrap;
use noisy_newton_fit::stats::{self, Effect, FTest, PairedT, Z_95};
use noisy_newton_tables::round_to_digits;

use crate::designs;
use crate::error::Result;
use crate::findings::{Findings, listed};
use crate::observed::Participants;
use crate::part::Context;

const DRAWS: usize = 400;

/// The user's participants, each reduced to a `P`.
pub struct Replication<'a, P> {
    people: &'a [P],
    /// The number of participants in the paper.
    original: usize,
    seed: u64,
    source: String,
    findings: &'a mut Findings,
}

impl<'a, P: Sync> Replication<'a, P> {
    pub fn new(
        context: &Context,
        design: &str,
        participants: &Participants,
        people: &'a [P],
        findings: &'a mut Findings,
    ) -> Result<Self> {
        let source = match participants.are_simulated() {
            true => format!(
                "From {} simulated participants, so it says nothing about people.",
                people.len()
            ),
            false => format!("From the {} participants supplied.", people.len()),
        };
        Ok(Self {
            people,
            original: designs::load(design)?.participants,
            seed: context.seed,
            source,
            findings,
        })
    }

    pub fn everyone(&self) -> Vec<&'a P> {
        self.people.iter().collect()
    }

    /// A statistic of each resample of the participants, where it has a value.
    pub fn resampled(&self, statistic: impl Fn(&[&P]) -> f64 + Sync) -> Vec<f64> {
        bootstrap::resample(self.people, DRAWS, self.seed, "replication", statistic)
            .into_iter()
            .filter(|x| x.is_finite())
            .collect()
    }

    /// The middle 95% of resampled values.
    pub fn interval(resampled: &[f64]) -> [f64; 2] {
        bootstrap::Interval::of(resampled.iter().copied().map(Some)).ends.unwrap_or([f64::NAN; 2])
    }

    fn margin(&self, resampled: &[f64]) -> f64 {
        Z_95 * (stats::covariance(resampled, resampled)
            * (1.0 + self.people.len() as f64 / self.original as f64))
            .sqrt()
    }

    pub fn claim(&mut self, name: &str, holds: bool, evidence: String) {
        self.findings
            .claim(name, holds, evidence)
            .note(&self.source)
            .if_differs("The sample supplied does not show it.");
    }

    /// Judges `computed`, whose sampling error is that of the `resampled` values.
    pub fn value(&mut self, name: &str, computed: f64, resampled: &[f64]) {
        let margin = self.margin(resampled);
        let entry = self.findings.number(name, computed, margin);
        entry
            .note(&self.source)
            .if_differs("The samples differ by more than their sampling error.");
    }

    pub fn number(&mut self, name: &str, statistic: impl Fn(&[&P]) -> f64 + Sync) {
        self.value(name, statistic(&self.everyone()), &self.resampled(&statistic));
    }

    /// Judges a test statistic by its effect size, which does not depend on the number of participants.
    fn effect_size(
        &mut self,
        name: &str,
        [what, statistic]: [&str; 2],
        published: f64,
        size: impl Fn(&[&P]) -> f64 + Sync,
    ) {
        let (computed, margin) = (size(&self.everyone()), self.margin(&self.resampled(&size)));
        let entry = self.findings.claim(
            name,
            (computed - published).abs() <= margin,
            format!("{statistic}; {what} {}", listed([computed])),
        );
        entry.tolerance = Some(round_to_digits(margin, 2));
        entry.note(format!(
            "{} Judged by {what}, which the printed value puts at {}.",
            self.source,
            listed([published])
        ));
        entry.if_differs("The samples differ by more than their sampling error.");
    }

    pub fn f_ratio(
        &mut self,
        name: &str,
        test: impl Fn(&[&P]) -> Option<FTest> + Sync,
    ) -> Result<()> {
        let (f, df) = self.findings.printed_statistic(name)?;
        let published = FTest { f, df: [df[0], df[df.len() - 1]] }.partial_eta_squared();
        let statistic = test(&self.everyone()).map_or("too few participants".into(), describe_f);
        self.effect_size(name, ["partial η²", &statistic], published, |people| {
            test(people).map_or(f64::NAN, FTest::partial_eta_squared)
        });
        Ok(())
    }

    /// A printed F with one degree of freedom is the square of a t, and keeps its direction here.
    pub fn paired_t(&mut self, name: &str, difference: impl Fn(&P) -> f64 + Sync) -> Result<()> {
        let (printed, df) = self.findings.printed_statistic(name)?;
        let (t, df) = if let [_, df] = df[..] { (printed.sqrt(), df) } else { (printed, df[0]) };
        let test = |people: &[&P]| {
            PairedT::of(
                &people
                    .iter()
                    .map(|person| difference(person))
                    .filter(|x| x.is_finite())
                    .collect::<Vec<_>>(),
            )
        };
        let ours = test(&self.everyone());
        let statistic = format!("t({}) = {:.2}, p = {:.3}", ours.df, ours.t, ours.p);
        self.effect_size(name, ["d_z", &statistic], t / (df + 1.0).sqrt(), |people| {
            test(people).d_z
        });
        Ok(())
    }
}

pub fn describe_f(test: FTest) -> String {
    format!("F({}, {}) = {:.2}, p = {:.3}", test.df[0], test.df[1], test.f, test.p())
}

/// The effect of this name, if the analysis could be made.
pub fn effect(effects: &[Effect], name: &str) -> Option<Effect> {
    effects.iter().find(|effect| effect.name == name).cloned()
}

/// Factors for an analysis of variance.
pub fn factors(named: &[(&str, usize)]) -> Vec<stats::Factor> {
    named.iter().map(|&(name, levels)| (name.into(), levels)).collect()
}

/// The mean and standard error over the participants who have a value.
pub fn mean_and_error(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let values: Vec<f64> = values.into_iter().filter(|x| x.is_finite()).collect();
    (stats::mean(&values), stats::standard_error(&values))
}

/// The points of a curve from each x and the participants' values there, and their standard errors.
pub fn averaged<V: IntoIterator<Item = f64>>(
    levels: impl IntoIterator<Item = (f64, V)>,
) -> (Vec<[f64; 2]>, Vec<f64>) {
    let summaries = levels.into_iter().map(|(x, values)| (x, mean_and_error(values)));
    summaries
        .filter(|(_, (mean, _))| mean.is_finite())
        .map(|(x, (mean, error))| ([x, mean], error))
        .unzip()
}
