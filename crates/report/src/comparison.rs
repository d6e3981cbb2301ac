//! A model comparison as the makings of a results section.

use maud::{PreEscaped, html};
use noisy_newton_plot::{Figure, PlotError};
use noisy_newton_tables::{PARTICIPANT, Table};

use crate::html::{captioned, page, table};
use crate::{figures, latex};

/// Longer tables are left to the CSV files.
const MOST_ROWS: usize = 2000;

/// The tables of a comparison, as `noisy-newton-study` makes them, and the words around them.
#[derive(Clone, Debug, Default)]
pub struct Report {
    /// What was read and left out.
    pub notes: Vec<String>,
    /// The methods paragraph.
    pub methods: String,
    /// Whether a model made the trials.
    pub simulated: bool,
    /// The columns that tell groups apart.
    pub by: Vec<String>,
    /// Each participant's trials.
    pub participants: Table,
    /// The models in order.
    pub ranking: Table,
    /// The same for each person.
    pub people: Table,
    /// The estimates.
    pub parameters: Table,
    /// Answers beside predictions.
    pub agreement: Table,
}

impl Report {
    /// The names of the [`files`](Self::files), in order.
    pub const FILES: [&str; 6] = [
        "index.html",
        "ranking.tex",
        "parameters.tex",
        "ranking.svg",
        "predictions.svg",
        "residuals.svg",
    ];

    /// The page, which needs no other file, then the LaTeX tables and the figures.
    pub fn files(&self) -> Result<[String; 6], PlotError> {
        let footnote = if self.simulated { "Simulated participants, not people." } else { "" };
        let figures = [
            figures::ranking(&self.people, &self.by),
            figures::predictions(&self.agreement, &self.by, self.simulated),
            figures::residuals(&self.agreement, &self.by),
        ]
        .map(|figure| figure.with_footnote(footnote));
        let svgs = [figures[0].svg()?, figures[1].svg()?, figures[2].svg()?];
        let for_print = |table: Table| {
            let hidden = ["task", "seed", "version", "settings", "role", "status", "interval"];
            latex::tabular(&self.without(table, &hidden))
        };
        let page = self.page(&figures, &svgs);
        let [ranking, predictions, residuals] = svgs;
        Ok([
            page,
            for_print(self.ranking.clone()),
            for_print(self.leading_parameters()),
            ranking,
            predictions,
            residuals,
        ])
    }

    /// `table` without the `hidden` columns, unless they tell groups apart.
    fn without(&self, table: Table, hidden: &[&str]) -> Table {
        table.select(|it| self.by.contains(&it.name) || !hidden.contains(&it.name.as_str()))
    }

    /// The means over people if there are such, and otherwise every estimate.
    fn leading_parameters(&self) -> Table {
        let mut table = self.parameters.clone();
        let means: Vec<bool> = table
            .find(PARTICIPANT)
            .iter()
            .flat_map(|ids| &ids.cells)
            .map(|id| id.is_blank())
            .collect();
        if means.contains(&true) {
            table.retain(&means);
            table = table.select(|column| column.name != PARTICIPANT);
        }
        table.select(|it| {
            !["parameters", "trials", "nll", "aic", "status"].contains(&it.name.as_str())
        })
    }

    fn page(&self, figures: &[Figure; 3], svgs: &[String; 3]) -> String {
        let figure = |place: usize| captioned(&figures[place], PreEscaped(svgs[place].clone()));
        let brief = |full: &Table| {
            let hidden = ["task", "role", "seed", "version", "settings", "simulated_from"];
            html! {
                @if full.len() > MOST_ROWS {
                    p { "This table has " (full.len()) " rows, and is in the CSV files beside this page." }
                } @else {
                    (table(&self.without(full.clone(), &hidden)))
                }
            }
        };
        let body = html! {
            @if self.simulated {
                p { strong { "These participants are simulated. The results are about the method, not about people." } }
            }
            h2 { "Data" }
            details open[self.participants.len() <= 12] { summary { "Participants" } (brief(&self.participants)) }
            @if self.notes.is_empty() {
                p { "Every row was used." }
            } @else {
                details open[self.notes.len() <= 30] {
                    summary { "What was read and left out" }
                    ul { @for note in &self.notes { li { (note) } } }
                }
            }
            h2 { "Ranking" }
            p {
                "Lower is better for nll and every criterion. Blind guessing is the floor, and the saturated "
                "model's nll is the least that any model could reach. Only rivals have weights; the published "
        "model is noisy Newton with the 2013 paper's parameters and a fitted lapse rate."
            }
            (brief(&self.ranking))
            (figure(0))
            h2 { "Parameters" }
            (brief(&self.leading_parameters()))
            @if self.people.len() > self.ranking.len() {
                details { summary { "Each person's parameters" } (brief(&self.parameters)) }
            }
            h2 { "Answers and predictions" }
            (figure(1))
            h2 { "Residuals" }
            (figure(2))
            h2 { "Methods" }
            p { (self.methods) }
        };
        page("Model comparison", body)
    }
}
