//! "Learning Newtonian Mechanics": Figure 13, and how the learner changes as its memories grow.

use noisy_newton_fit::stats::Correlation;
use noisy_newton_observer::Model;
use noisy_newton_plot::{Axis, Colour, Figure, Line, Marker, Panel, Series};
use noisy_newton_tables::{Cell, Table};

use super::causality::launches::{Dimension, persons, stand_ins};
use super::causality::panels::{binned, model_series, panel, people_series};
use super::causality::{self, OUR_TRIALS};
use super::mass::curves::{Curves, predicted};
use super::mass::panels::{bias_panel, restitution_series, series};
use super::mass::{EXPERIMENTS, Experiment};
use crate::error::Result;
use crate::findings::{Findings, listed};
use crate::part::Context;

/// The numbers of memories that are tried, and the total over all learners at each.
const SIZES: [usize; 6] = [10, 50, 250, 1250, 6250, 31_250];
const ALL_MEMORIES: usize = 125_000;
/// How we read "very similar": a correlation over a figure's points of at least this.
const SIMILAR: f64 = 0.95;

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let (ideal, learner) =
        (noisy_newton_models::parse("noisy-newton")?, noisy_newton_models::parse("exemplar")?);
    let mut panels = Vec::new();
    for experiment in EXPERIMENTS {
        let learned = Curves::of_bias(&predicted(
            context,
            experiment,
            &learner.clone().with("learners", 1000),
        )?);
        let exact = Curves::of_bias(&predicted(context, experiment, &ideal)?);
        let heights =
            |curves: &Curves| series(curves).into_iter().flat_map(|series| series.points).collect();
        let detail = format!(
            "{}; the full model's are {}",
            learned.describe("PSE", &learned.pses()),
            listed(exact.pses())
        );
        similar(
            findings,
            &format!("mass-{}", experiment.0),
            [heights(&learned), heights(&exact)],
            &detail,
            "",
        );
        panels
            .push(bias_panel(&format!("Mass Experiment {}", experiment.0)).with(series(&learned)));
    }
    panels.push(Panel::diagram("", [1.0, 1.0]));

    let participants = context.observed_or_simulated(causality::EXPERIMENTS[0], &ideal)?;
    let people = persons(0, &participants)?;
    let (learned, exact) =
        (stand_ins(context, &learner, &people)?, stand_ins(context, &ideal, &people)?);
    let heights = |people: &[_]| {
        Dimension::ALL
            .into_iter()
            .flat_map(|dimension| binned(people.iter(), dimension).0)
            .collect()
    };
    similar(findings, "causality", [heights(&learned), heights(&exact)], "", OUR_TRIALS);
    panels.extend(Dimension::ALL.map(|dimension| {
        let people = Series {
            colour: Colour::Orange,
            marker: Marker::Ring,
            ..people_series(participants.title(), &people, dimension)
        };
        panel("Causality Experiment 1", dimension)
            .with([people, model_series("Learner", &learned, dimension)])
    }));
    let caption = "The mean of many simulated learners, each with 50 noisy memories of collisions between very unequal \
                   masses. Compare Figures 5, 7 and 11. For causality the threshold is 1e-15, and the participants are those of Figure 11.";
    findings.figure(
        Figure::new("figure-13", "Figure 13. The exemplar learner", caption, panels)
            .with_footnote(participants.footnote()),
    );
    growth(context, &ideal, &learner, findings)
}

fn similar(
    findings: &mut Findings,
    name: &str,
    points: [Vec<[f64; 2]>; 2],
    detail: &str,
    note: &str,
) {
    let [learned, exact] = points.map(|points| points.iter().map(|[_, p]| *p).collect::<Vec<_>>());
    let r = Correlation::of(&learned, &exact).r;
    let worst = learned.iter().zip(&exact).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
    let evidence =
        format!("r = {}, greatest difference {}. {detail}", listed([r]), listed([worst]));
    let entry = findings.claim(name, r >= SIMILAR, evidence.trim().trim_end_matches('.'));
    entry.note(format!(
        "We read 'very similar' as r of at least {SIMILAR} over the figure's points. {note}"
    ));
    entry.if_differs("In no extreme memory does a stop while b moves off, so few memories resemble the displays.");
}

fn growth(
    context: &Context,
    ideal: &Model,
    learner: &Model,
    findings: &mut Findings,
) -> Result<()> {
    let exact = Curves::of_bias(&predicted(context, Experiment(2), ideal)?);
    let mut table = Table::with_columns(["experience", "memories", "restitution", "pse"]);
    let mut panels = Vec::new();
    for (experience, title) in [
        ("extreme", "Noisy memories, extreme masses"),
        ("ordinary", "Exact memories, ordinary masses"),
    ] {
        let pses_with = |memories: usize| {
            let model = learner
                .clone()
                .with("experience", experience)
                .with("memories", memories)
                .with("learners", ALL_MEMORIES / memories);
            Ok(Curves::of_bias(&predicted(context, Experiment(2), &model)?).crossings())
        };
        let pses: Vec<Vec<f64>> = SIZES.into_iter().map(pses_with).collect::<Result<_>>()?;
        let mut panel = Panel::new(
            title,
            Axis::log("Memories per learner", 6.0, 50_000.0)
                .ticks_at([10.0, 100.0, 1000.0, 10_000.0]),
            Axis::linear("PSE in Experiment 2", 0.3, 1.0),
        );
        for (curve, ((e, _), limit)) in exact.0.iter().zip(exact.crossings()).enumerate() {
            let points = SIZES.iter().zip(&pses).map(|(&size, pses)| [size as f64, pses[curve]]);
            points.clone().for_each(|[size, pse]| {
                table.push([experience.into()].into_iter().chain([size, *e, pse].map(Cell::from)))
            });
            let limit = restitution_series(*e, panel.x.range.map(|x| [x, limit]))
                .marked(Marker::None)
                .joined(Line::Dotted)
                .labelled("");
            panel = panel.with([limit, restitution_series(*e, points)]);
        }
        panels.push(
            panel.with([Series::line([], Colour::Black, Line::Dotted).labelled("Noisy Newton")]),
        );
        if experience == "ordinary" {
            let last = &pses[SIZES.len() - 1];
            let holds = last
                .iter()
                .zip(exact.crossings())
                .all(|(learned, exact)| (learned / exact).ln().abs() < 0.05);
            let entry = findings.claim(
                "converges",
                holds,
                format!(
                    "{}; the full model's are {}",
                    exact.describe("PSE", last),
                    listed(exact.crossings())
                ),
            );
            entry.note("With 31,250 exact memories, to within 5%. The paper's noisy, extreme memories have another limit: see the figure 'memories'.");
        }
    }
    let caption = "Not in the paper. PSEs are by interpolation. Exact memories from the prior converge to noisy Newton. The \
                   paper's memories do not, because they are noisy and their masses are extreme.";
    findings.figure(Figure::new(
        "memories",
        "The exemplar learner as its memories grow",
        caption,
        panels,
    ));
    findings.table("learning-memories", table);
    Ok(())
}
