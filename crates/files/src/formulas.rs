//! Keeping text in a CSV file from being run as a formula by a spreadsheet.
//!
//! Such text is written after an apostrophe, which reading removes again.

use noisy_newton_tables::Cell;

fn is_guarded(text: &str) -> bool {
    let bare = text.trim_start_matches('\'').trim_start();
    bare.len() > 1 && bare.starts_with(['=', '+', '-', '@']) && bare.trim().parse::<f64>().is_err()
}

/// A cell as a field of a CSV file.
pub fn guard(cell: &Cell) -> String {
    match cell {
        Cell::Text(text) if is_guarded(text) => format!("'{text}"),
        other => other.to_string(),
    }
}

/// The text that a field stands for.
pub fn unguard(field: &str) -> &str {
    field.strip_prefix('\'').filter(|text| is_guarded(text)).unwrap_or(field)
}
