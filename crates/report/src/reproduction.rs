//! The page that shows the whole reproduction.

use maud::html;
use noisy_newton_plot::Figure;
use noisy_newton_tables::Table;

use crate::html::{captioned, page, table};

/// Every figure with its caption, then the counts by verdict and the claims ledger.
///
/// The page belongs in the folder that holds the figures' SVG files.
pub fn reproduction_page(figures: &[Figure], counts: &Table, ledger: &Table) -> String {
    let body = html! {
        p {
            "Each figure is computed from the model that its paper describes. The papers' raw data are not public, "
            "so unless a caption says otherwise, human values are those that the text prints. "
            "The " a href="#ledger" { "claims ledger" } " sets each published result beside ours."
        }
        h2 { "A stimulus" }
        p { "Enter any display, and watch it. Your screen is not calibrated, so its size is only roughly right." }
        (crate::browser::preview())
        h2 { "Figures" }
        @for figure in figures {
            (captioned(figure, html! { img src={ (figure.id) ".svg" } alt=(figure.title); }))
        }
        h2 #ledger { "Claims ledger" }
        (table(counts))
        (table(ledger))
    };
    page("Noisy Newton, reproduced", body)
}
