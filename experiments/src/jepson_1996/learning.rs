//! Section 6: learning from one example whether a mode has any weight.

use noisy_newton_modal::presence_after_examples;
use noisy_newton_plot::{Axis, Figure, Panel, Series};
use noisy_newton_tables::Cell;

use crate::error::Result;
use crate::findings::{Findings, listed};
use crate::ledger::Verdict;
use crate::part::Context;

const EPSILONS: [f64; 6] = [0.3, 0.1, 0.03, 0.01, 0.003, 0.001];
const CASES: [(&str, &str); 3] = [
    ("Rest", "rest/glance"),
    ("Parallelism", "parallelism/with-mode"),
    ("Circular rings, slant unknown", "ring/one-ellipse"),
];

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let resolutions = Axis::log("Resolution ε", 7e-4, 0.4).ticks_at([0.001, 0.01, 0.1]);
    let (mut panel, mut finest) = (
        Panel::new("", resolutions, Axis::probability("P(the mode has weight)")).guide_at_y(0.5),
        Vec::new(),
    );
    for (style, (label, path)) in CASES.into_iter().enumerate() {
        let (modal, question) = super::question(path)?;
        let features = modal.measure(&question, &EPSILONS, context.seed)?.features;
        let presence =
            |index: usize| presence_after_examples(features[0].1[index], features[1].1[index], 1);
        finest.push(presence(EPSILONS.len() - 1));
        panel = panel.with([Series::condition(
            style,
            label,
            (0..).zip(EPSILONS).map(|(index, epsilon)| [epsilon, presence(index)]),
        )]);
    }
    let entry = findings.claim(
        "one-example",
        finest[..2].iter().all(|&p| p > 0.95),
        format!("{} at ε = 0.001 (rest, parallelism, ring)", listed(finest.clone())),
    );
    entry.note("From even odds, and a uniform weight if any. It takes a key feature: one ellipse teaches little about rings.");
    findings
        .record("people", Verdict::NotComparable, Cell::Empty)
        .note("A result of another study, which the paper cites without numbers.");
    let caption = "Not in the paper. A perceiver starts with even odds that a mode has any weight, and sees one example of its \
                   feature. With a key feature and a fine resolution, one is enough.";
    findings.figure(Figure::new(
        "one-example",
        "Learning a mode from one example",
        caption,
        vec![panel],
    ));
    Ok(())
}
