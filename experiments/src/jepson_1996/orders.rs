//! Every order and verdict that the paper states, as the engine derives it from the built-in contexts.

use noisy_newton_modal::{Analysis, Order, Ratios, Verdict};
use noisy_newton_tables::{Column, Table};
use rayon::prelude::*;

use crate::error::Result;
use crate::findings::Findings;
use crate::part::Context;
use crate::{contexts, modal_table};

type Ratio = fn(Ratios<Order>) -> Order;
const PRIOR: Ratio = |ratios| ratios.prior;
const LIKELIHOOD: Ratio = |ratios| ratios.likelihood;
const POSTERIOR: Ratio = |ratios| ratios.posterior;

/// Each claim about a ratio, with the question that it comes from.
const RATIOS: [(&str, &str, Ratio); 19] = [
    ("gas-prior", "gas/glance", PRIOR),
    ("gas-likelihood", "gas/glance", LIKELIHOOD),
    ("gas-posterior", "gas/glance", POSTERIOR),
    ("gas-finer", "gas/finer", POSTERIOR),
    ("stereo-likelihood", "gas/stereo", LIKELIHOOD),
    ("stereo-posterior", "gas/stereo", POSTERIOR),
    ("rest-prior", "rest/glance", PRIOR),
    ("rest-likelihood", "rest/glance", LIKELIHOOD),
    ("rest-posterior", "rest/glance", POSTERIOR),
    ("independent-prior", "ball-independent/air", PRIOR),
    ("floor-prior", "ball/floor", PRIOR),
    ("floor-likelihood", "ball/floor", LIKELIHOOD),
    ("on-floor", "ball/on-floor", POSTERIOR),
    ("air-prior", "ball/air", PRIOR),
    ("air-likelihood", "ball/air", LIKELIHOOD),
    ("air-posterior", "ball/air", POSTERIOR),
    ("collision-prior", "collision/jump", PRIOR),
    ("y-rolls", "point-y/bounce", POSTERIOR),
    ("smooth-likelihood", "collision/smooth", LIKELIHOOD),
];
const VERDICTS: [(&str, &str, Verdict); 5] = [
    ("stereo-finer", "gas/finer-stereo", Verdict::Reliable),
    ("ring", "ring/one-ellipse", Verdict::DependsOnWeights),
    ("x-bounce", "point-x/bounce", Verdict::ReliablyWrong),
    ("x-stop", "point-x/stop", Verdict::ReliablyWrong),
    ("z-category", "point-z/velocity", Verdict::DependsOnWeights),
];
const KEY_FEATURES: [(&str, &str); 3] = [
    ("floor-key", "ball/floor"),
    ("collision-key", "collision/jump"),
    ("smooth-key", "collision/smooth"),
];
const TABLE_1: [&str; 8] = [
    "straightness",
    "cotermination",
    "circularity",
    "rectangularity",
    "parallelism",
    "rigid-motion",
    "collinearity",
    "skew-symmetry",
];

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let analyse = |path: &str| -> Result<Analysis> {
        let (modal, question) = super::question(path)?;
        Ok(modal.analyse(&question, context.seed)?)
    };
    let source = |path: &str| format!("From {path}.");
    for (name, path, ratio) in RATIOS {
        findings.order(name, ratio(analyse(path)?.ratios()).0).note(source(path));
    }
    for (name, path, expected) in VERDICTS {
        let analysis = analyse(path)?;
        findings
            .claim(
                name,
                analysis.verdict() == expected,
                format!("{}: {}", analysis.question.property, analysis.verdict()),
            )
            .note(source(path));
    }
    for (name, path) in KEY_FEATURES {
        let analysis = analyse(path)?;
        findings
            .claim(
                name,
                analysis.is_key_feature(),
                format!(
                    "likelihood ratio {}, prior ratio {}",
                    analysis.ratios().likelihood,
                    analysis.ratios().prior
                ),
            )
            .note(source(path));
    }
    for name in TABLE_1 {
        let (with, without) =
            (analyse(&format!("{name}/with-mode"))?, analyse(&format!("{name}/without-mode"))?);
        let evidence = format!(
            "posterior ratio {} with the mode, and {} without",
            with.ratios().posterior,
            without.ratios().posterior
        );
        findings
            .claim(name, with.is_key_feature() && without.verdict() != Verdict::Reliable, evidence)
            .note("The paper only lists it; the context states our viewing assumptions.");
    }
    details(analyse, findings)?;

    let tables = contexts::BUILT_IN.par_iter().map(|(name, _)| {
        let mut table = modal_table(&contexts::load(name)?, true, context.seed)?;
        table.insert(0, Column::new("context", vec![(*name).into(); table.len()]));
        Ok(table)
    });
    let mut all = Table::default();
    tables.collect::<Result<Vec<_>>>()?.into_iter().for_each(|table| all.append(table));
    findings.table("orders", all);
    Ok(())
}

/// The claims that read more of an analysis than its ratios.
fn details(analyse: impl Fn(&str) -> Result<Analysis>, findings: &mut Findings) -> Result<()> {
    let [one, two] = [analyse("gas/glance")?, analyse("gas/frames")?]
        .map(|analysis| analysis.ratios().posterior);
    findings
        .claim(
            "gas-frames",
            two > one,
            format!("posterior ratio {one} with one frame, and {two} with two"),
        )
        .note("If the velocity is drawn afresh between frames.");

    let (independent, coupled) = (analyse("ball-independent/air")?, analyse("ball/air")?);
    for (name, analysis) in
        [("rest-correction", &analyse("rest/glance")?), ("independent-correction", &independent)]
    {
        findings.order(
            name,
            Order::of_sum(
                analysis.modes.iter().map(|mode| mode.property[0]).filter(|order| order.0 > 0.0),
            )
            .0,
        );
    }
    findings.order("independent-modes", independent.modes.len() as f64);
    findings.order("coupled-modes", coupled.modes.len() as f64);

    let verdicts = [analyse("point-x/mirror-mode")?, analyse("point-x/sliding-mode")?]
        .map(|analysis| analysis.verdict());
    let entry = findings.claim(
        "reflection-modes",
        !verdicts.contains(&Verdict::ReliablyWrong),
        format!("mirror: {}; sliding: {}", verdicts[0], verdicts[1]),
    );
    entry.note("With either mode, that reading of the bounce at X is no longer ruled out.");

    let (velocity, whole) = (analyse("point-z/velocity")?, analyse("point-z/whole-state")?);
    findings.claim(
        "z-state",
        velocity.likeliest_states() == ["floor & rolling"],
        velocity.likeliest_states().join(" or "),
    );
    let of_flight = |analysis: &Analysis| {
        Order::of_sum(
            analysis
                .modes
                .iter()
                .map(|mode| analysis.state_order(mode))
                .filter(|order| order.0 > 0.0),
        )
    };
    findings.order("z-other-states", of_flight(&velocity).0).note(format!(
        "A state here is a velocity, as the paper counts them. With position too, it is {}.",
        of_flight(&whole)
    ));
    Ok(())
}
