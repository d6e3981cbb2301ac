//! The pieces that every page is made of.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use noisy_newton_plot::Figure;
use noisy_newton_tables::{Cell, Table};

pub fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body { h1 { (title) } "\n" (body) }
        }
        "\n"
    };
    page.into_string()
}

fn class_of(cell: &Cell) -> Option<&'static str> {
    matches!(cell, Cell::Number(_)).then_some("number")
}

pub fn table(table: &Table) -> Markup {
    html! {
        div.scrolls {
            table {
                tr {
                    @for column in table.columns() {
                        th class=[column.cells.iter().find_map(class_of)] { (column.name) }
                    }
                 }
                @for row in 0..table.len() {
                    "\n"
                    tr {
                        @for (column, cell) in table.columns().zip(table.row(row)) {
                            @let verdict = (column.name == "verdict").then(|| cell.to_string());
                            td class=[class_of(cell)] data-verdict=[verdict] { (cell.readable()) }
                        }
                    }
                }
            }
        }
        "\n"
    }
}

pub fn captioned(figure: &Figure, picture: Markup) -> Markup {
    html! { figure id=(figure.id) { (picture) figcaption { b { (figure.title) ". " } (figure.caption) } } "\n" }
}
