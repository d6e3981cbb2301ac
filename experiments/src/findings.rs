//! What one part of the reproduction produces.

use noisy_newton_data::Published;
use noisy_newton_plot::Figure;
use noisy_newton_tables::{Cell, Table, round_to_digits};

use crate::ReproduceError;
use crate::error::Result;
use crate::ledger::{Entry, Verdict};
use crate::part::Part;

/// Results are saved to this many significant digits, which is all that their accuracy supports.
pub const DIGITS: usize = 6;

pub struct Findings {
    part: Part,
    pub figures: Vec<Figure>,
    /// Each table's path within the results folder, without an extension.
    pub tables: Vec<(String, Table)>,
    pub entries: Vec<Entry>,
}

/// The number that a paper prints under `id`.
pub fn published_value(id: &str) -> Result<f64> {
    noisy_newton_data::find(id)
        .and_then(Published::value)
        .ok_or_else(|| ReproduceError::Ledger(id.into()))
}

/// Numbers to three decimals, for a ledger cell.
pub fn listed(numbers: impl IntoIterator<Item = f64>) -> String {
    let text = |number: f64| {
        if number.is_finite() {
            format!("{:.3}", (number * 1e3).round() / 1e3 + 0.0)
        } else {
            "none".into()
        }
    };
    numbers.into_iter().map(text).collect::<Vec<_>>().join(", ")
}

impl Findings {
    pub fn new(part: Part) -> Self {
        Self { part, figures: Vec::new(), tables: Vec::new(), entries: Vec::new() }
    }

    /// Adds a figure, whose id is its name within the paper.
    pub fn figure(&mut self, figure: Figure) {
        self.figures.push(Figure { id: format!("{}/{}", self.part.paper(), figure.id), ..figure });
    }

    pub fn table(&mut self, name: &str, table: Table) {
        // What is left below the last decimal that the quadrature resolves is rounding noise.
        let rounded =
            table.map_numbers(|number| round_to_digits((number * 1e9).round() / 1e9, DIGITS));
        self.tables.push((format!("{}/{name}", self.part.paper()), rounded));
    }

    /// The published results that this part is to test.
    pub fn published(&self) -> impl Iterator<Item = &'static Published> + use<> {
        let part = self.part;
        noisy_newton_data::all().iter().filter(move |published| part.owns_claim(&published.id))
    }

    fn id(&self, name: &str) -> String {
        format!("{}/{name}", self.part.id)
    }

    /// A printed test statistic, with its degrees of freedom.
    pub fn printed_statistic(&self, name: &str) -> Result<(f64, Vec<f64>)> {
        let df = noisy_newton_data::find(&self.id(name))
            .map(Published::degrees_of_freedom)
            .filter(|df| !df.is_empty());
        Ok((
            published_value(&self.id(name))?,
            df.ok_or_else(|| ReproduceError::Ledger(self.id(name)))?,
        ))
    }

    pub fn record(
        &mut self,
        name: &str,
        verdict: Verdict,
        computed: impl Into<Cell>,
    ) -> &mut Entry {
        let entry = Entry {
            id: self.id(name),
            computed: computed.into(),
            tolerance: None,
            verdict,
            note: String::new(),
        };
        self.entries.push_mut(entry)
    }

    /// Judges a qualitative claim, and records the evidence.
    pub fn claim(&mut self, name: &str, holds: bool, evidence: impl Into<Cell>) -> &mut Entry {
        self.record(name, Verdict::of(holds), evidence)
    }

    /// Judges a number. The tolerance is the printed rounding plus what the paper's `method` leaves open.
    pub fn number(&mut self, name: &str, computed: f64, method: f64) -> &mut Entry {
        let published = noisy_newton_data::find(&self.id(name));
        let tolerance = published.map_or(0.0, Published::rounding) + method;
        let agrees = published
            .and_then(Published::value)
            .is_some_and(|value| (computed - value).abs() <= tolerance);
        let entry = self.claim(name, agrees, round_to_digits(computed, 4).to_string());
        entry.tolerance = Some(round_to_digits(tolerance, 2));
        entry
    }

    /// Judges a whole number or an order, which is exact.
    pub fn order(&mut self, name: &str, computed: f64) -> &mut Entry {
        let agrees =
            noisy_newton_data::find(&self.id(name)).and_then(Published::value) == Some(computed);
        let entry = self.claim(name, agrees, computed.to_string());
        entry.tolerance = Some(0.0);
        entry
    }

    /// Gives every claim of this part that has no entry yet the verdict `needs-raw-data`.
    pub fn rest_need_raw_data(&mut self, note: &str) {
        for published in self.published() {
            if self.entries.iter().all(|entry| entry.id != published.id) {
                self.record(
                    &published.id[self.part.id.len() + 1..],
                    Verdict::NeedsRawData,
                    Cell::Empty,
                )
                .note(note);
            }
        }
    }

    /// Checks that there is one entry for each of the part's claims, and one of each of its figures.
    pub fn check_complete(&self) -> Result<()> {
        let mut expected: Vec<String> = self
            .published()
            .map(|published| published.id.clone())
            .chain(self.part.figure_ids())
            .collect();
        for id in self
            .entries
            .iter()
            .map(|entry| &entry.id)
            .chain(self.figures.iter().map(|figure| &figure.id))
        {
            let place = expected
                .iter()
                .position(|known| known == id)
                .ok_or_else(|| ReproduceError::Ledger(id.clone()))?;
            expected.swap_remove(place);
        }
        expected.pop().map_or(Ok(()), |missing| Err(ReproduceError::Ledger(missing)))
    }
}
