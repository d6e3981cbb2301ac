//! Classical statistics for any table: analysis of variance, cell means, paired tests, correlation.

use noisy_newton_fit::Tally;
use noisy_newton_fit::stats::{self, Correlation, PairedT, Subject};
use noisy_newton_tables::{self as tables, Cell, Group, PARTICIPANT, Table, TableError};

use crate::results::join_groups;
use crate::trials::{keep_answered, keep_measured};
use crate::{Session, StudyError};

/// The most cells that a design may have.
const MOST_CELLS: usize = 2000;

/// The measure and the factors of an analysis.
#[derive(Clone, Debug, Default)]
pub struct Factors {
    /// The column to analyse; by default `rating`, or else `response`.
    pub measure: Option<String>,
    /// The columns that vary within each participant.
    pub within: Vec<String>,
    /// The columns that vary between participants.
    pub between: Vec<String>,
}

/// Which table to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StatsView {
    /// Every effect, with sphericity corrections, effect sizes and the multivariate test.
    Anova,
    /// Each cell's mean over participants.
    Means,
    /// Paired t tests between the levels of each within factor.
    Pairs,
}

/// Analyses each participant's mean of the measure in each cell.
pub fn stats(
    mut table: Table,
    factors: &Factors,
    view: StatsView,
    session: Session,
) -> Result<Table, StudyError> {
    if factors.within.is_empty() && factors.between.is_empty() {
        return Err(StudyError::Request(
            "name at least one factor with --within or --between".into(),
        ));
    }
    let measure = measured(&mut table, factors, &[], session)?;
    let layout = Layout::new(&table, factors, &measure)?;
    let result = match view {
        StatsView::Anova => {
            layout.anova().map_err(|error| TableError::new(table.source(), error))?
        }
        StatsView::Means => layout.means(),
        StatsView::Pairs => layout.pairs(),
    };
    Ok(labelled(&table, result))
}

/// The correlation of the measure with the column `other`: over the cells of the factors, or over
/// rows if there are none.
pub fn correlate(
    mut table: Table,
    factors: &Factors,
    other: &str,
    session: Session,
) -> Result<Table, StudyError> {
    let measure = measured(&mut table, factors, &[other.into()], session)?;
    keep_answered(&mut table, other, session)?;
    let by = [&factors.within[..], &factors.between].concat();
    let cells: Vec<Vec<usize>> = match by.is_empty() {
        true => (0..table.len()).map(|row| vec![row]).collect(),
        false => table.groups(&by)?.into_iter().map(|cell| cell.rows).collect(),
    };
    let means = |name: &str| {
        cells.iter().map(|rows| mean_of(&table, name, rows)).collect::<Result<Vec<_>, _>>()
    };
    let correlation = Correlation::of(&means(&measure)?, &means(other)?);
    let ([lo, hi], [square_lo, square_hi]) =
        (correlation.interval(), correlation.interval_of_square());
    let mut result = Table::with_columns([
        "pairs",
        "r",
        "lower",
        "upper",
        "p",
        "r_squared",
        "r_squared_lower",
        "r_squared_upper",
    ]);
    result.push(
        [
            cells.len() as f64,
            correlation.r,
            lo,
            hi,
            correlation.p(),
            correlation.r.powi(2),
            square_lo,
            square_hi,
        ]
        .map(Cell::from),
    );
    Ok(labelled(&table, result))
}

fn labelled(source: &Table, result: Table) -> Table {
    join_groups(
        source,
        &[],
        vec![(&Group { key: Vec::new(), rows: (0..source.len()).collect() }, result)],
    )
}

/// Derives the columns that are needed, drops the rows that have no measure, and names that.
fn measured(
    table: &mut Table,
    factors: &Factors,
    others: &[String],
    session: Session,
) -> Result<String, StudyError> {
    let usual = if table.find("rating").is_some() { "rating" } else { "response" };
    let measure = factors.measure.clone().unwrap_or_else(|| usual.into());
    keep_measured(table, &measure, session)?;
    factors
        .within
        .iter()
        .chain(&factors.between)
        .chain(others)
        .try_for_each(|name| tables::derive(table, name))?;
    Ok(measure)
}

/// The mean of a column over some rows. A count of answers is divided by its `trials`.
fn mean_of(table: &Table, name: &str, rows: &[usize]) -> Result<f64, TableError> {
    let column = table.require(name)?;
    let counts =
        table.find("trials").filter(|_| ["response", "correct", "chose_faster"].contains(&name));
    let tally = |&row: &usize| {
        Ok(Tally {
            yes: table.number(column, row)?,
            trials: counts.map_or(Ok(1.0), |counts| table.number(counts, row))?,
        })
    };
    Ok(rows.iter().map(tally).sum::<Result<Tally, TableError>>()?.proportion())
}

/// A factor's name and levels.
type Factor = (String, Vec<Cell>);

struct Layout {
    within: Vec<Factor>,
    between: Vec<Factor>,
    subjects: Vec<Subject>,
}

/// Every combination of the factors' levels, with the last changing fastest.
fn combinations(factors: &[Factor]) -> Vec<Vec<usize>> {
    factors.iter().fold(vec![Vec::new()], |earlier, (_, levels)| {
        earlier
            .iter()
            .flat_map(|start| (0..levels.len()).map(move |level| [start, &[level][..]].concat()))
            .collect()
    })
}

fn key(factors: &[Factor], levels: &[usize]) -> Vec<Cell> {
    factors.iter().zip(levels).map(|((_, cells), &level)| cells[level].clone()).collect()
}

impl Layout {
    fn new(table: &Table, factors: &Factors, measure: &str) -> Result<Self, StudyError> {
        let factor = |name: &String| {
            Ok((
                name.clone(),
                table.groups(&[name])?.into_iter().flat_map(|level| level.key).collect(),
            ))
        };
        let read = |names: &[String]| {
            names.iter().map(factor).collect::<Result<Vec<Factor>, TableError>>()
        };
        let (within, between) = (read(&factors.within)?, read(&factors.between)?);
        if within
            .iter()
            .chain(&between)
            .map(|(_, levels)| levels.len())
            .fold(1, usize::saturating_mul)
            > MOST_CELLS
        {
            return Err(StudyError::Request(format!(
                "the factors make more than the limit of {MOST_CELLS} cells; is one of them continuous?"
            )));
        }
        let (cells, groups) = (combinations(&within), combinations(&between));
        let subject = |person: Group| {
            let complain = |problem: String| {
                TableError::new(
                    table.place(person.rows[0]),
                    format!("participant {} {problem}", person.label()),
                )
            };
            let [own] = &table.split(person.rows.clone(), &factors.between)?[..] else {
                return Err(complain("has more than one level of a --between factor".into()));
            };
            let found = table.split(person.rows.clone(), &factors.within)?;
            let mean = |levels: &Vec<usize>| {
                let wanted = Group { key: key(&within, levels), rows: Vec::new() };
                let cell = found.iter().find(|cell| cell.key == wanted.key);
                mean_of(
                    table,
                    measure,
                    &cell
                        .ok_or_else(|| {
                            complain(format!(
                                "has no value for {} = {}",
                                factors.within.join(", "),
                                wanted.label()
                            ))
                        })?
                        .rows,
                )
            };
            let levels = groups
                .iter()
                .find(|levels| key(&between, levels) == own.key)
                .cloned()
                .unwrap_or_default();
            Ok(Subject { levels, cells: cells.iter().map(mean).collect::<Result<_, _>>()? })
        };
        let subjects =
            table.groups(&[PARTICIPANT])?.into_iter().map(subject).collect::<Result<_, _>>()?;
        Ok(Self { within, between, subjects })
    }

    fn anova(&self) -> Result<Table, stats::AnovaError> {
        let [within, between] = [&self.within, &self.between].map(|factors| {
            factors.iter().map(|(name, levels)| (name.clone(), levels.len())).collect::<Vec<_>>()
        });
        let mut table = Table::with_columns([
            "effect",
            "f",
            "df1",
            "df2",
            "p",
            "partial_eta_squared",
            "generalised_eta_squared",
            "epsilon_gg",
            "p_gg",
            "epsilon_hf",
            "p_hf",
            "p_mauchly",
            "multivariate_f",
            "multivariate_df1",
            "multivariate_df2",
            "multivariate_p",
        ]);
        let summary =
            |test: stats::FTest| [test.f, test.df[0], test.df[1], test.p()].map(Cell::from);
        for effect in stats::anova(&within, &between, &self.subjects)? {
            let test = effect.univariate;
            let corrections = [effect.greenhouse_geisser, effect.huynh_feldt]
                .into_iter()
                .flat_map(|epsilon| [epsilon, test.corrected_p(epsilon)]);
            let details = [test.partial_eta_squared(), effect.generalised_eta_squared]
                .into_iter()
                .chain(corrections)
                .map(Cell::from);
            let row = [effect.name.into()]
                .into_iter()
                .chain(summary(test))
                .chain(details)
                .chain([effect.mauchly_p.into()]);
            table.push(row.chain(effect.multivariate.into_iter().flat_map(summary)));
        }
        Ok(table)
    }

    fn means(&self) -> Table {
        let names = self.between.iter().chain(&self.within).map(|(name, _)| name.as_str());
        let mut table = Table::with_columns(names);
        let mut summaries = Vec::new();
        for group in combinations(&self.between) {
            for (cell, levels) in combinations(&self.within).iter().enumerate() {
                let values: Vec<f64> = self
                    .subjects
                    .iter()
                    .filter(|subject| subject.levels == group)
                    .map(|subject| subject.cells[cell])
                    .collect();
                let [lower, upper] = stats::interval_of_mean(&values);
                table.push([key(&self.between, &group), key(&self.within, levels)].concat());
                summaries.push([
                    values.len() as f64,
                    stats::mean(&values),
                    stats::standard_error(&values),
                    lower,
                    upper,
                ]);
            }
        }
        for (column, name) in
            ["participants", "mean", "se", "lower", "upper"].into_iter().enumerate()
        {
            table.add(name, summaries.iter().map(|summary| summary[column].into()));
        }
        table
    }

    fn pairs(&self) -> Table {
        let mut table = Table::with_columns([
            "factor",
            "level",
            "minus",
            "difference",
            "lower",
            "upper",
            "t",
            "df",
            "p",
            "p_holm",
            "d_z",
        ]);
        let cells = combinations(&self.within);
        for (factor, (name, levels)) in self.within.iter().enumerate() {
            let marginal = |subject: &Subject, level: usize| {
                stats::mean(
                    &cells
                        .iter()
                        .zip(&subject.cells)
                        .filter(|(cell, _)| cell[factor] == level)
                        .map(|(_, &value)| value)
                        .collect::<Vec<_>>(),
                )
            };
            let pairs: Vec<(usize, usize)> = (0..levels.len())
                .flat_map(|later| (0..later).map(move |earlier| (later, earlier)))
                .collect();
            let test = |&(a, b): &(usize, usize)| {
                PairedT::of(
                    &self
                        .subjects
                        .iter()
                        .map(|s| marginal(s, a) - marginal(s, b))
                        .collect::<Vec<_>>(),
                )
            };
            let tests: Vec<PairedT> = pairs.iter().map(test).collect();
            let adjusted = stats::holm(&tests.iter().map(|test| test.p).collect::<Vec<_>>());
            for (((a, b), test), p_holm) in pairs.into_iter().zip(tests).zip(adjusted) {
                let numbers = [
                    test.difference,
                    test.interval[0],
                    test.interval[1],
                    test.t,
                    test.df,
                    test.p,
                    p_holm,
                    test.d_z,
                ];
                table.push(
                    [name.as_str().into(), levels[a].clone(), levels[b].clone()]
                        .into_iter()
                        .chain(numbers.map(Cell::from)),
                );
            }
        }
        table
    }
}
