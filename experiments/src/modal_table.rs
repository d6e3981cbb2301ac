//! A context's answers as a table.

use noisy_newton_modal::{Context, ModalError, Ratios};
use noisy_newton_tables::{Cell, Table};

/// The resolutions over which slopes are measured.
pub const EPSILONS: [f64; 3] = [1e-3, 3e-4, 1e-4];

/// A row per question: the exact orders and the verdicts and, if `measured`, the numerical slopes.
pub fn modal_table(context: &Context, measured: bool, seed: u64) -> Result<Table, ModalError> {
    let exact = [
        "question",
        "feature",
        "property",
        "prior",
        "likelihood",
        "posterior",
        "key_feature",
        "verdict",
        "likeliest_category",
        "likeliest_state",
    ];
    let slopes = ["prior_slope", "likelihood_slope", "posterior_slope"];
    let mut table =
        Table::with_columns(exact.into_iter().chain(slopes.into_iter().filter(|_| measured)));
    for question in context.questions() {
        let analysis = context.analyse(question, seed)?;
        let Ratios { prior, likelihood, posterior } = analysis.ratios();
        let mut row: Vec<Cell> = [&question.name, &question.feature, &question.property]
            .map(|name| name.as_str().into())
            .into();
        row.extend([prior, likelihood, posterior].map(|order| Cell::from(order.0)));
        let leaders = [analysis.likeliest_categories(), analysis.likeliest_states()]
            .map(|modes| modes.join(" or "));
        row.extend(
            [analysis.is_key_feature().to_string(), analysis.verdict().to_string()]
                .into_iter()
                .chain(leaders)
                .map(Cell::from),
        );
        if measured {
            let Ratios { prior, likelihood, posterior } =
                context.measure(question, &EPSILONS, seed)?.slopes();
            row.extend(
                [prior, likelihood, posterior].map(|slope| Cell::from((slope * 1e3).round() / 1e3)),
            );
        }
        table.push(row);
    }
    Ok(table)
}
