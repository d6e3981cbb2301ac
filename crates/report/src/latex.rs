//! Tables for a manuscript.

use noisy_newton_tables::{Cell, Table};

/// A `tabular` that needs the package booktabs.
pub fn tabular(table: &Table) -> String {
    let line = |cells: Vec<String>| cells.join(" & ") + " \\\\\n";
    let alignment: String =
        (table.columns())
            .map(|it| {
                if it.cells.iter().any(|cell| matches!(cell, Cell::Number(_))) { 'r' } else { 'l' }
            })
            .collect();
    let header = line(table.columns().map(|column| escaped(&column.name)).collect());
    let body: String =
        (0..table.len()).map(|row| line(table.row(row).map(cell).collect())).collect();
    format!(
        "% Needs \\usepackage{{booktabs}}.\n\\begin{{tabular}}{{{alignment}}}\n\\toprule\n{header}\\midrule\n{body}\\bottomrule\n\\end{{tabular}}\n"
    )
}

fn cell(cell: &Cell) -> String {
    let text = cell.readable();
    match (cell, text.split_once('e')) {
        (Cell::Number(_), Some((digits, power))) => format!("${digits} \\times 10^{{{power}}}$"),
        (Cell::Number(_), None) => format!("${}$", text.replace("inf", "\\infty")),
        _ => escaped(&text),
    }
}

fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '%' | '$' | '#' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => "\\textbackslash{}".into(),
        '~' => "\\textasciitilde{}".into(),
        '^' => "\\textasciicircum{}".into(),
        '<' => "\\textless{}".into(),
        '>' => "\\textgreater{}".into(),
        '|' => "\\textbar{}".into(),
        // At the start of a row, these would be read as arguments of the line break before it.
        '[' | '*' => format!("{{{c}}}"),
        c if c.is_control() => " ".into(),
        c => c.into(),
    };
    text.chars().map(escape).collect()
}
