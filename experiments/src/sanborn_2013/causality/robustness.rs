//! The robustness analyses of the causality judgments, over 29 parameter sets.

use noisy_newton_observer::{Model, Task};
use noisy_newton_tables::{Cell, Table};
use rayon::prelude::*;

use super::OUR_TRIALS;
use super::launches::{asymmetry, expected, extreme_pairs, share, typical};
use crate::error::Result;
use crate::findings::Findings;
use crate::part::Context;
use crate::sanborn_2013::parameter_sets::{parameter_sets, share_of_sets};

/// An effect smaller than this could change sign in one simulated run of an experiment.
const SLIGHT: f64 = 0.02;

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let sets = parameter_sets(Task::Causality, &["sigma", "k_v", "w", "k_g", "k_t", "p_r"])?;
    let (pairs, trials) = (extreme_pairs(context, 400)?, typical(context, 900)?);
    let effects = |model: &Model| {
        let under = |masses| {
            let model = model.clone().with("masses", masses);
            Ok::<_, crate::ReproduceError>((
                asymmetry(&expected(context, &model, &pairs)?),
                share(&expected(context, &model, &trials)?, |_| true),
            ))
        };
        let (equal, free) = (under("equal")?, under("free")?);
        Ok([equal.0, (equal.0 + free.0) / 2.0, equal.1 - free.1])
    };
    let effects: Vec<[f64; 3]> = sets.par_iter().map(effects).collect::<Result<_>>()?;
    for (column, name) in ["asymmetry-1", "asymmetry-2", "stronger"].into_iter().enumerate() {
        // Below the quadrature's accuracy, an effect is none.
        let entry = share_of_sets(
            findings,
            name,
            &sets,
            effects.iter().map(|effect| effect[column] > 1e-4),
        );
        let slight = effects.iter().filter(|effect| effect[column].abs() < SLIGHT).count();
        entry.note(OUR_TRIALS).if_differs(format!(
            "We compare matched trials, and the paper one run of unmatched ones. In {slight} sets the effect is within \
             {SLIGHT} of zero, so that run's trials could decide its sign."
        ));
    }
    let mut table =
        Table::with_columns(["parameters", "asymmetry_1", "asymmetry_2", "equal_less_free"]);
    sets.iter().zip(effects).for_each(|(model, effect)| {
        table.push([model.label.as_str().into()].into_iter().chain(effect.map(Cell::from)))
    });
    findings.table("causality-robustness", table);
    Ok(())
}
