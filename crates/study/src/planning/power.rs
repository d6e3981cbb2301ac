//! How many participants it takes for the true model to win.
//!
//! Each person has their own fit, and criteria add up. So one pool of simulated people is fitted
//! once, and samples of every size are drawn from it.

use noisy_newton_fit::bootstrap;
use noisy_newton_observer::stream;
use noisy_newton_tables::{Cell, Table};
use rand::RngExt;

use crate::{
    Contest, Design, Population, Reading, SIMULATED_FROM, Session, StudyError, Trials, compare,
};

const SAMPLES: usize = 4000;

/// A power analysis.
#[derive(Clone, Debug)]
pub struct Power<'a> {
    /// The rivals, each of which is true in turn.
    pub populations: &'a [Population],
    /// The share of studies in which the true model should have the least AIC.
    pub target: f64,
    /// The people who are simulated from each population.
    pub pool: usize,
    /// Each person stops after this many trials.
    pub trials: usize,
}

impl Power<'_> {
    /// Refuses settings that no analysis could meet.
    pub fn check(&self) -> Result<(), StudyError> {
        if self.target > 0.0 && self.target < 1.0 && self.pool >= 10 {
            return Ok(());
        }
        Err(StudyError::Request(
            "--target must lie between 0 and 1, and --pool be at least 10".into(),
        ))
    }

    /// A row for each true model, and the sample size that serves them all, if any does.
    pub fn of(
        &self,
        design: &Design,
        session: Session,
    ) -> Result<(Table, Option<usize>), StudyError> {
        self.check()?;
        // These people are not the ones whom a search has met.
        let session =
            Session { task: design.task, seed: stream(session.seed, "power").random(), ..session };
        let each = design.trials_each()?.min(self.trials);
        let mut table = Table::with_columns([
            SIMULATED_FROM,
            "trials_each",
            "one_person",
            "participants",
            "trials",
            "correct",
        ]);
        let mut enough = Some(1);
        for (truth, population) in self.populations.iter().enumerate() {
            let rates =
                success_rates(&self.aics(design, population, session)?, truth, session.seed);
            // Small samples can win by luck where large ones lose, so all larger sizes must do too.
            let short =
                rates.iter().rposition(|&rate| rate < self.target).map_or(0, |last| last + 1);
            let needed = (short < rates.len()).then_some(short + 1);
            let cells: [Cell; 6] = [
                population.to_string().into(),
                each.into(),
                rates[0].into(),
                needed.into(),
                needed.map(|people| people * each).into(),
                rates[short.min(rates.len() - 1)].into(),
            ];
            table.push(cells);
            enough = enough.zip(needed).map(|(a, b)| a.max(b));
        }
        Ok((table, enough))
    }

    /// Each simulated person's AIC under each model.
    fn aics(
        &self,
        design: &Design,
        population: &Population,
        session: Session,
    ) -> Result<Vec<Vec<f64>>, StudyError> {
        let (mut table, all) =
            (population.simulate(design, self.pool, session)?, design.trials_each()?);
        table.retain(&(0..table.len()).map(|row| row % all < self.trials).collect::<Vec<_>>());
        let mut trials =
            Trials::new(table, Reading { scale: design.scale, allow_impossible: true }, session)?;
        let contest = Contest {
            rivals: self.populations.iter().map(|it| it.fitted.clone()).collect(),
            ..Contest::default()
        };
        let entries = compare(&mut trials, &contest, session)?.entries.swap_remove(0);
        let of_person = |person: usize| {
            entries
                .iter()
                .map(|it| it.fits.as_ref().map_or(f64::INFINITY, |fits| fits[person].fit.aic()))
                .collect()
        };
        Ok((0..self.pool).map(of_person).collect())
    }
}

/// For one participant, two and so on, the share of samples in which `truth` has the least total.
/// Sizes stop at half the pool, beyond which the pool's own luck would decide.
fn success_rates(aics: &[Vec<f64>], truth: usize, seed: u64) -> Vec<f64> {
    let sizes = 0..aics.len() / 2;
    let samples = bootstrap::repeat(SAMPLES, seed, "samples", |rng| {
        let mut totals = vec![0.0; aics[0].len()];
        let wins = sizes.clone().map(|_| {
            totals
                .iter_mut()
                .zip(&aics[rng.random_range(0..aics.len())])
                .for_each(|(total, aic)| *total += aic);
            totals.iter().filter(|&&total| total <= totals[truth]).count() == 1
        });
        wins.collect::<Vec<bool>>()
    });
    sizes
        .map(|size| samples.iter().filter(|wins| wins[size]).count() as f64 / SAMPLES as f64)
        .collect()
}
