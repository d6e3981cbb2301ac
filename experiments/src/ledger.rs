//! The claims ledger: each published result beside ours.

use noisy_newton_data::Published;
use noisy_newton_tables::{Cell, Table, TableError};

const COLUMNS: [&str; 9] =
    ["id", "paper", "where", "claim", "published", "computed", "tolerance", "verdict", "note"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Reproduced,
    Differs,
    NeedsRawData,
    NotComparable,
    NotImplemented,
}

impl Verdict {
    const ALL: [Self; 5] = [
        Self::Reproduced,
        Self::Differs,
        Self::NeedsRawData,
        Self::NotComparable,
        Self::NotImplemented,
    ];

    pub fn of(agrees: bool) -> Self {
        if agrees { Self::Reproduced } else { Self::Differs }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Reproduced => "reproduced",
            Self::Differs => "differs",
            Self::NeedsRawData => "needs-raw-data",
            Self::NotComparable => "not-comparable",
            Self::NotImplemented => "not-implemented",
        }
    }
}

/// Our result for one published claim.
pub struct Entry {
    pub id: String,
    pub computed: Cell,
    pub tolerance: Option<f64>,
    pub verdict: Verdict,
    pub note: String,
}

impl Entry {
    /// Adds to the note, whatever the verdict: a choice of ours that the result depends on.
    pub fn note(&mut self, note: impl AsRef<str>) -> &mut Self {
        self.note = format!("{} {}", self.note, note.as_ref()).trim().into();
        self
    }

    /// Adds to the note only if the result differs: what was tried, and the likely reason.
    pub fn if_differs(&mut self, note: impl AsRef<str>) -> &mut Self {
        if self.verdict == Verdict::Differs { self.note(note) } else { self }
    }

    fn row(&self, published: &Published) -> [Cell; 9] {
        let printed = if published.printed.is_empty() { "holds" } else { &published.printed };
        let texts =
            [&published.id, &published.paper, &published.location, &published.statement, printed];
        let [id, paper, location, statement, printed] = texts.map(Cell::from);
        [
            id,
            paper,
            location,
            statement,
            printed,
            self.computed.clone(),
            self.tolerance.into(),
            self.verdict.name().into(),
            self.note.as_str().into(),
        ]
    }
}

/// The ledger in the order of the papers. A claim with no fresh entry keeps its `saved` row.
pub fn table(fresh: &[&Entry], saved: Option<&Table>) -> Table {
    let mut ledger = Table::with_columns(COLUMNS);
    for published in noisy_newton_data::all() {
        if let Some(entry) = fresh.iter().find(|entry| entry.id == published.id) {
            ledger.push(entry.row(published));
        } else if let Some(saved) = saved
            && let Some(row) = saved
                .find("id")
                .and_then(|ids| ids.cells.iter().position(|id| id.to_string() == published.id))
        {
            ledger.push(saved.row(row).cloned());
        }
    }
    ledger
}

/// The number of claims of each paper, by verdict.
pub fn counts(ledger: &Table) -> Result<Table, TableError> {
    let verdicts = &ledger.require("verdict")?.cells;
    let mut counts =
        Table::with_columns(["paper"].into_iter().chain(Verdict::ALL.map(Verdict::name)));
    for paper in ledger.groups(&["paper"])? {
        let count = |verdict: Verdict| {
            paper
                .rows
                .iter()
                .filter(|&&row| verdicts[row].to_string() == verdict.name())
                .count()
                .into()
        };
        counts.push(paper.key.iter().cloned().chain(Verdict::ALL.map(count)));
    }
    Ok(counts)
}
