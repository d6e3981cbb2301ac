//! The parameter sets of the robustness analyses.

use noisy_newton_observer::{Model, Task};

use crate::error::Result;
use crate::findings::Findings;
use crate::ledger::Entry;

/// The published model; then each parameter in `scaled` at a quarter, half, double and quadruple
/// its value; then restitution believed to be at most 0.2, 0.4, 0.6 and 0.8. Labels name the change.
pub fn parameter_sets(task: Task, scaled: &[&str]) -> Result<Vec<Model>> {
    let published = noisy_newton_models::parse("noisy-newton")?;
    let parameters = published.prepare(task, &[], 0)?.parameters;
    let multiples = (parameters
        .iter()
        .filter(|parameter| scaled.contains(&parameter.name.as_str())))
    .flat_map(|parameter| {
        [0.25, 0.5, 2.0, 4.0].map(|factor| (parameter.name.as_str(), factor * parameter.value))
    });
    let changes = multiples.chain([0.2, 0.4, 0.6, 0.8].map(|e_max| ("e_max", e_max)));
    let label = |name, value: f64| format!("{name}={}", noisy_newton_tables::Cell::from(value));
    let variants = changes
        .map(|(name, value)| published.clone().with(name, value).labelled(label(name, value)));
    Ok([published.clone().labelled("published")].into_iter().chain(variants).collect())
}

/// Judges the percentage of `sets` in which something holds, and names the sets where it fails.
pub fn share_of_sets<'a>(
    findings: &'a mut Findings,
    name: &str,
    sets: &[Model],
    holds: impl Iterator<Item = bool>,
) -> &'a mut Entry {
    let failing: Vec<&str> = sets
        .iter()
        .zip(holds)
        .filter(|(_, holds)| !holds)
        .map(|(set, _)| set.label.as_str())
        .collect();
    let holding = sets.len() - failing.len();
    let exceptions =
        if failing.is_empty() { String::new() } else { format!("; not {}", failing.join(", ")) };
    let entry = findings.number(name, 100.0 * holding as f64 / sets.len() as f64, 0.0);
    entry.note(format!("{holding} of {} sets, counting the published one{exceptions}.", sets.len()))
}
