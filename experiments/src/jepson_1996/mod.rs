//! Jepson, Richards & Knill (1996): "Modal structure and reliable inference".

mod constants;
mod diagrams;
mod learning;
mod orders;
mod perceiver;
mod ratios;

use noisy_newton_modal::{Context, Question};

use crate::error::Result;
use crate::part::Part;
use crate::{ReproduceError, contexts};

pub const PARTS: &[Part] = &[
    Part {
        id: "jepson-1996/diagrams",
        figures: &["figure-01", "figure-02", "figure-03"],
        run: diagrams::run,
    },
    Part { id: "jepson-1996/orders", figures: &[], run: orders::run },
    Part { id: "jepson-1996/ratios", figures: &["ratios"], run: ratios::run },
    Part { id: "jepson-1996/constants", figures: &[], run: constants::run },
    Part { id: "jepson-1996/perceiver", figures: &["perceiver"], run: perceiver::run },
    Part { id: "jepson-1996/learning", figures: &["one-example"], run: learning::run },
];

/// A built-in context's question, named as `context/question`.
fn question(path: &str) -> Result<(Context, Question)> {
    let (name, wanted) = path.split_once('/').unwrap_or((path, ""));
    let context = contexts::load(&format!("jepson-1996/{name}"))?;
    let question = context.questions().iter().find(|question| question.name == wanted).cloned();
    Ok((context, question.ok_or_else(|| ReproduceError::Ledger(path.into()))?))
}
