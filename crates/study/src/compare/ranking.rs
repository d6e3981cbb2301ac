//! Models in order of AIC, between chance and the saturated model.

use std::ops::Range;

use noisy_newton_fit::selection::prevalences;
use noisy_newton_fit::{Dataset, Fit, criteria};
use noisy_newton_tables::{Cell, Column, PARTICIPANT, Table};

use super::{Comparison, Entry};
use crate::fitter::Fitted;
use crate::fitting::Total;
use crate::grouping::Sample;
use crate::results::record;

const COLUMNS: [&str; 16] = [
    "model",
    "parameters",
    "trials",
    "nll",
    "aic",
    "delta_aic",
    "weight",
    "aicc",
    "bic",
    "cv_nll",
    "best_for",
    "frequency",
    "exceedance",
    "role",
    "status",
    "settings",
];

/// Some of a row's cells, by column.
type Row = Vec<(&'static str, Cell)>;

impl Comparison<'_> {
    /// A row per group and model, best first, then the references. With a fit for each person, the
    /// criteria are sums over people, and random-effects selection stands beside them.
    pub fn ranking(&self) -> Table {
        self.table(|sample, entries| self.rank(sample, entries, 0..sample.units().len()))
    }

    /// The ranking for each person.
    pub fn people(&self) -> Table {
        self.table(|sample, entries| {
            let mut table = Table::default();
            for (place, unit) in sample.units().iter().enumerate() {
                let mut own = self.rank(sample, entries, place..place + 1);
                if let Some(person) = &unit.person {
                    own.insert(
                        0,
                        Column::new(PARTICIPANT, vec![person.as_str().into(); own.len()]),
                    );
                }
                table.append(own);
            }
            table
        })
    }

    fn rank(&self, sample: &Sample, entries: &[Entry], units: Range<usize>) -> Table {
        let is_whole = units.len() == sample.units().len();
        let (mut scored, mut left_out) = (Vec::new(), Vec::new());
        for entry in entries {
            match &entry.fits {
                Ok(fits) => scored.push((entry, &fits[units.clone()])),
                Err(reason) => left_out.push(named(entry, format!("left out: {reason}"))),
            }
        }
        let aic = |fits: &[Fitted]| Total::of(fits).sum(Fit::aic);
        scored.sort_by(|a, b| b.0.is_rival.cmp(&a.0.is_rival).then(aic(a.1).total_cmp(&aic(b.1))));
        let rivals: Vec<&[Fitted]> =
            scored.iter().filter(|it| it.0.is_rival).map(|it| it.1).collect();
        let aics: Vec<f64> = rivals.iter().map(|fits| aic(fits)).collect();
        let least = aics.first().copied().unwrap_or(f64::NAN);

        let [chance, saturated] =
            Bound::both(sample.units()[units].iter().map(|unit| unit.datasets(self.trials)));
        let mut rows: Vec<Row> = Vec::new();
        for (entry, fits) in &scored {
            let total = Total::of(fits);
            let mut status = total.status();
            if aic(fits) >= 2.0 * chance.nll {
                status += "; no better than chance";
            }
            let mut row = named(entry, status);
            row.extend(COLUMNS[1..].iter().copied().zip(total.scores()));
            row.extend([
                ("delta_aic", (aic(fits) - least).into()),
                (
                    "aicc",
                    total
                        .sum::<Option<f64>>(|it| criteria::aicc(it.nll, it.parameters(), it.trials))
                        .into(),
                ),
                ("bic", total.sum(|it| criteria::bic(it.nll, it.parameters(), it.trials)).into()),
            ]);
            row.extend(entry.held_out_nll.filter(|_| is_whole).map(|nll| ("cv_nll", nll.into())));
            rows.push(row);
        }
        rows.iter_mut()
            .zip(criteria::weights(&aics))
            .for_each(|(row, it)| row.push(("weight", it.into())));
        if is_whole && sample.is_per_person() {
            rows.iter_mut().zip(random_effects(&rivals)).for_each(|(row, more)| row.extend(more));
        }
        let mut floor = chance.row("chance", "floor", least);
        floor.extend([("aicc", (2.0 * chance.nll).into()), ("bic", (2.0 * chance.nll).into())]);
        floor
            .extend(self.contest.folds.filter(|_| is_whole).map(|_| ("cv_nll", chance.nll.into())));
        rows.extend([floor, saturated.row("saturated", "ceiling", least)]);
        rows.extend(left_out);

        let cell = |row: &Row, name| row.iter().find(|it| it.0 == name).map(|it| it.1.clone());
        let used =
            COLUMNS.into_iter().filter(|name| rows.iter().any(|row| cell(row, *name).is_some()));
        let column =
            |name| Column::new(name, rows.iter().map(|row| cell(row, name).into()).collect());
        let mut table = Table::from_columns(used.map(column).collect(), Vec::new());
        record(&mut table, &sample.tasks(), self.seed);
        table
    }
}

fn named(entry: &Entry, status: String) -> Row {
    vec![
        ("model", entry.model.label.as_str().into()),
        ("role", if entry.is_rival { "rival" } else { "reference" }.into()),
        ("status", status.into()),
        ("settings", entry.model.to_string().into()),
    ]
}

/// For each rival, how many people it fits best and how common it is. −AIC/2 stands for the log evidence.
fn random_effects(rivals: &[&[Fitted]]) -> Vec<Row> {
    let people = 0..rivals.first().map_or(0, |fits| fits.len());
    let evidences: Vec<Vec<f64>> = people
        .map(|person| rivals.iter().map(|fits| -fits[person].fit.aic() / 2.0).collect())
        .collect();
    let wins = |model: usize| {
        evidences.iter().filter(|own| own.iter().all(|&other| other <= own[model])).count()
    };
    (prevalences(&evidences).into_iter().enumerate())
        .map(|(model, it)| {
            vec![
                ("best_for", wins(model).into()),
                ("frequency", it.frequency.into()),
                ("exceedance", it.protected_exceedance.into()),
            ]
        })
        .collect()
}

/// A likelihood that needs no fit.
#[derive(Clone, Copy, Default)]
struct Bound {
    parameters: usize,
    trials: f64,
    nll: f64,
}

impl Bound {
    /// Chance and the saturated model.
    fn both(units: impl Iterator<Item = Vec<Dataset>>) -> [Self; 2] {
        let mut bounds = [Self::default(); 2];
        for data in units.flatten() {
            for (bound, (nll, parameters)) in
                bounds.iter_mut().zip([(data.chance_nll(), 0), data.saturated()])
            {
                bound.parameters += parameters;
                bound.trials += data.trials();
                bound.nll += nll;
            }
        }
        bounds
    }

    fn row(self, name: &str, role: &str, least_aic: f64) -> Row {
        let aic = criteria::aic(self.nll, self.parameters);
        vec![
            ("model", name.into()),
            ("role", role.into()),
            ("parameters", self.parameters.into()),
            ("trials", self.trials.into()),
            ("nll", self.nll.into()),
            ("aic", aic.into()),
            ("delta_aic", (aic - least_aic).into()),
        ]
    }
}
