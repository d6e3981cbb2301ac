//! The motor object bias in both experiments: Figures 5 and 7.

use noisy_newton_plot::{Axis, Figure, Line, Panel, Series};
use noisy_newton_tables::{Cell, Table};

use super::curves::{Curves, Judgment, grows_as_restitution_falls, predicted};
use super::panels::{bias_panel, ratio_axis, restitution_series, series};
use super::people::{mean_series, persons, published_pse};
use super::{EXPERIMENTS, Experiment, models};
use crate::error::Result;
use crate::findings::{Findings, listed};
use crate::part::Context;

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let mut pses = pse_table();
    for experiment in EXPERIMENTS {
        let mut panels = Vec::new();
        let mut restitutions = Vec::new();
        for (title, model) in models()? {
            let judgments = predicted(context, experiment, &model)?;
            let curves = Curves::of_bias(&judgments);
            match model.label.as_str() {
                "direct-perception" => direct_perception_claims(experiment, &curves, findings),
                "heuristic" => heuristic_claims(experiment, &curves, findings),
                _ => noisy_newton_claims(experiment, &judgments, findings),
            }
            tabulate(&mut pses, experiment, &model.label, &curves);
            panels.push(bias_panel(title).with(series(&curves)));
            restitutions = curves.0.iter().map(|(e, _)| *e).collect();
        }
        for &e in &restitutions {
            pses.push([
                experiment.0.into(),
                "people (as printed)".into(),
                e.into(),
                published_pse(experiment, e)?.0.into(),
            ]);
        }
        panels.insert(0, printed_pses(experiment, &restitutions)?);
        let mut footnote = String::new();
        if let Some(participants) = context.observed(&experiment.name()) {
            let people = persons(experiment, &participants)?;
            panels.insert(
                1,
                bias_panel(participants.title()).with(mean_series(&people, Curves::of_bias)),
            );
            tabulate(
                &mut pses,
                experiment,
                &format!("{} (supplied)", participants.title().to_lowercase()),
                &Curves::of_bias(&people.concat()),
            );
            footnote = participants.footnote();
        }
        findings.figure(figure(experiment, panels).with_footnote(footnote));
    }
    findings.table("mass-pses", pses);
    Ok(())
}

pub fn pse_table() -> Table {
    Table::with_columns([
        "experiment",
        "observer",
        "restitution",
        "pse",
        "pse_interpolated",
        "slope",
        "chose_faster",
    ])
}

/// Adds a row per curve: the PSE by the paper's fit and by interpolation, the slope and the mean.
pub fn tabulate(table: &mut Table, experiment: Experiment, observer: &str, curves: &Curves) {
    let columns = [curves.pses(), curves.crossings(), curves.slopes(), curves.means()];
    for (row, (e, _)) in curves.0.iter().enumerate() {
        let values = columns.iter().map(|column| Cell::from(column[row]));
        table.push([experiment.0.into(), observer.into(), (*e).into()].into_iter().chain(values));
    }
}

fn figure(experiment: Experiment, panels: Vec<Panel>) -> Figure {
    let (id, title, displays) = match experiment {
        Experiment(1) => (
            "figure-07",
            "Figure 7. The bias in Experiment 1",
            "Both objects move; the display in which they are equally fast is left out.",
        ),
        _ => (
            "figure-05",
            "Figure 5. The motor object bias in Experiment 2",
            "The faster object, a, strikes b at rest.",
        ),
    };
    let caption = format!(
        "{displays} A curve that crosses one half left of the vertical line is biased toward the faster object. \
         Models have their published parameters, and direct perception's curves coincide. For people, the text \
         prints only points of subjective equality (PSEs) and their upper 95% bounds, which the bars reach."
    );
    Figure::new(id, title, caption, panels)
}

fn printed_pses(experiment: Experiment, restitutions: &[f64]) -> Result<Panel> {
    let rows = Axis::linear("Restitution e", 0.0, 1.1).ticks_at(restitutions.iter().copied());
    let mut panel =
        Panel::new("People: printed PSEs", ratio_axis("PSE, as mass ratio faster / slower"), rows)
            .guide_at_x(1.0);
    for &e in restitutions {
        let (pse, upper) = published_pse(experiment, e)?;
        let point =
            Series { bars: vec![[[pse, e], [upper, e]]], ..restitution_series(e, [[pse, e]]) };
        panel = panel.with([point.joined(Line::None).labelled("")]);
    }
    Ok(panel)
}

fn direct_perception_claims(
    Experiment(number): Experiment,
    curves: &Curves,
    findings: &mut Findings,
) {
    let pses = curves.pses();
    let unbiased = pses.iter().all(|pse| (pse - 1.0).abs() < 1e-6);
    findings.claim(&format!("direct-perception-{number}"), unbiased, curves.describe("PSE", &pses));
}

fn heuristic_claims(experiment: Experiment, curves: &Curves, findings: &mut Findings) {
    if experiment == Experiment(1) {
        let pses = curves.pses();
        findings.claim(
            "heuristic-1",
            pses.iter().all(|&pse| pse < 1.0),
            curves.describe("PSE", &pses),
        );
        return;
    }
    let crossings = curves.crossings();
    let ordered = crossings.is_sorted_by(|earlier, later| earlier + 1e-9 >= *later);
    let entry = findings.claim("heuristic-2", ordered, curves.describe("PSE", &crossings));
    entry.note("By interpolation, since these curves are steps; ties are allowed.").if_differs(
        "At e = 0.1 no display has a ricochet or a final speed ratio above the published threshold of 1.58, so \
         the model only guesses and has no PSE. The other three are in order. In the paper's simulation, noise \
         would have made that flat curve cross one half somewhere.",
    );
    let slope = curves.slopes().last().copied().unwrap_or(f64::NAN);
    findings
        .claim("heuristic-slope", slope <= 0.0, listed([slope]))
        .note("At the published parameters; final-speeds/falling covers all others.");
}

fn noisy_newton_claims(
    Experiment(number): Experiment,
    judgments: &[Judgment],
    findings: &mut Findings,
) {
    let curves = Curves::of_bias(judgments);
    let pses = curves.pses();
    let entry = findings.claim(
        &format!("noisy-newton-{number}"),
        grows_as_restitution_falls(&pses),
        curves.describe("PSE", &pses),
    );
    entry.note("The paper prints no PSEs for the model. mass-pses.csv sets these beside people's.");
    if number == 1 {
        let pses_if = |a_faster: bool| {
            Curves::toward(judgments, |judgment| {
                judgment.scene.a_is_faster().filter(|&a| a == a_faster)
            })
            .pses()
        };
        let (a, b) = (pses_if(true), pses_if(false));
        let evidence =
            format!("PSE {} with a faster; {} with b faster", listed(a.clone()), listed(b.clone()));
        findings.claim("symmetry", a.iter().chain(&b).all(|&pse| pse < 1.0), evidence);
    } else {
        let nearest: Vec<Judgment> =
            judgments.iter().filter(|judgment| judgment.mass_ratio == 0.8).copied().collect();
        let shares = Curves::of_bias(&nearest).means();
        let entry = findings.claim(
            "wrong-side",
            shares.iter().any(|&share| share > 0.5),
            curves.describe("P(a)", &shares),
        );
        entry.note("At a mass ratio of 0.8. The paper names no condition, so one suffices.");
    }
}
