//! Noisy Newton's causal judgments in both experiments: Figures 9, 11 and 12.

use noisy_newton_fit::stats::{Correlation, Z_95, mean};
use noisy_newton_observer::physics::{Collision, Velocities, mass_share};
use noisy_newton_observer::{Model, Stimulus};
use noisy_newton_perception::Prior;
use noisy_newton_plot::Figure;
use noisy_newton_tables::{Cell, Table};

use super::launches::{
    Dimension, Launch, Person, asymmetry, expected, extreme_pairs, persons, share, stand_ins,
    typical,
};
use super::panels::{binned, condition_series, model_series, panel, people_series};
use super::{CONDITIONS, EXPERIMENTS, OUR_TRIALS};
use crate::error::Result;
use crate::findings::{Findings, listed};
use crate::ledger::Verdict;
use crate::part::Context;
use crate::replication::mean_and_error;
use crate::sanborn_2013::mass::published_beliefs;

/// Pairs of trials behind an expected asymmetry.
const PAIRS: usize = 1500;

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let model = noisy_newton_models::parse("noisy-newton")?;
    let pairs = extreme_pairs(context, PAIRS)?;
    let [equal, free] = ["equal", "free"]
        .map(|masses| expected(context, &model.clone().with("masses", masses), &pairs));
    let (equal, free) = (equal?, free?);
    for (experiment, design) in EXPERIMENTS.into_iter().enumerate() {
        let participants = context.observed_or_simulated(design, &model)?;
        let people = persons(experiment, &participants)?;
        let modelled = stand_ins(context, &model, &people)?;
        let figures = if experiment == 0 {
            first_figures(participants.title(), &people, &modelled)
        } else {
            vec![second_figure(participants.title(), &people, &modelled)]
        };
        figures
            .into_iter()
            .for_each(|figure| findings.figure(figure.with_footnote(participants.footnote())));

        let expectation = if experiment == 0 {
            asymmetry(&equal)
        } else {
            (asymmetry(&equal) + asymmetry(&free)) / 2.0
        };
        let (on_one_run, error) =
            mean_and_error(modelled.iter().map(|person| asymmetry(&person.launches)));
        findings.number(&format!("asymmetry-{}", experiment + 1), expectation, Z_95 * error).note(format!(
            "The expectation over many trials; one run's trials gave {}. The tolerance allows for the paper's being one \
             run too, and is as large as the effect, so this is a weak test. {OUR_TRIALS} causality-asymmetry.csv shows how much that matters.",
            listed([on_one_run])
        ));
        if experiment == 0 {
            falls(&modelled, findings)
        } else {
            conditions(context, &model, findings)?
        }
    }
    findings.table("causality-asymmetry", sensitivity(context, &model, &pairs)?);
    restitution_claims(context, &model, &pairs, asymmetry(&equal), findings)?;
    single_launch_claims(context, &model, findings)?;
    findings
        .record("sampling-artefact", Verdict::NeedsRawData, Cell::Empty)
        .note("It is a property of the very trials that the paper drew, which are not public.");
    Ok(())
}

fn first_figures(who: &str, people: &[Person], modelled: &[Person]) -> Vec<Figure> {
    let by_condition = Dimension::ALL.map(|dimension| {
        panel(who, dimension).with(condition_series(CONDITIONS[0], people, dimension, true))
    });
    let caption = "Causal judgments under two sets of instructions, in 15 bins of each variable. Both say that the masses \
                   are equal, so noisy Newton predicts no difference.";
    let with_model = Dimension::ALL.map(|dimension| {
        panel("", dimension).with([
            people_series(who, people, dimension),
            model_series("Noisy Newton", modelled, dimension),
        ])
    });
    let model_caption = "Both conditions together, with the model's expected answers to the same trials at its published \
                         parameters. Each curve averages over the other two variables, which covary with it: nearly \
                         Newtonian trials are small on all three.";
    vec![
        Figure::new(
            "figure-09",
            "Figure 9. Instructions in causality Experiment 1",
            caption,
            by_condition.into(),
        ),
        Figure::new(
            "figure-11",
            "Figure 11. Noisy Newton in causality Experiment 1",
            model_caption,
            with_model.into(),
        ),
    ]
}

fn second_figure(who: &str, people: &[Person], modelled: &[Person]) -> Figure {
    let row = |title, people, with_errors| {
        Dimension::ALL.map(|dimension| {
            panel(title, dimension).with(condition_series(
                CONDITIONS[1],
                people,
                dimension,
                with_errors,
            ))
        })
    };
    let caption = "Real-or-random instructions say that the masses are equal, and pure causality instructions do not. The \
                   model has its published parameters, and sees each group's own trials.";
    Figure::new(
        "figure-12",
        "Figure 12. Causality Experiment 2",
        caption,
        [row(who, people, true), row("Noisy Newton", modelled, false)].concat(),
    )
}

fn falls(modelled: &[Person], findings: &mut Findings) {
    let ends = [Dimension::Gap, Dimension::Delay].map(|dimension| {
        let (points, _) = binned(modelled.iter(), dimension);
        [points.first(), points.last()].map(|point| point.map_or(f64::NAN, |[_, p]| *p))
    });
    let evidence =
        format!("first and last bins: {} for gap; {} for delay", listed(ends[0]), listed(ends[1]));
    findings.claim("falls", ends.iter().all(|[first, last]| first > last), evidence);
}

fn conditions(context: &Context, model: &Model, findings: &mut Findings) -> Result<()> {
    let stimuli = typical(context, 3000)?;
    let under = |masses| {
        expected(context, &model.clone().with("masses", masses), &stimuli)
            .map(|launches| Person { condition: 0, launches })
    };
    let both = [under("equal")?, under("free")?];
    let shares = both.each_ref().map(|person| person.share(|_| true));
    findings
        .claim(
            "stronger",
            shares[0] > shares[1],
            format!("P(causal) {} (equal, free)", listed(shares)),
        )
        .note(format!("On identical trials. {OUR_TRIALS}"));
    let r = Correlation::of(&both[0].cells(), &both[1].cells()).r;
    findings
        .claim("similar", r > 0.9, format!("r = {} over eight cells", listed([r])))
        .note("We read 'broadly similar' as r above 0.9.");
    Ok(())
}

/// The asymmetry if the trials with extreme speed ratios had smaller gaps and delays than ours.
fn sensitivity(context: &Context, model: &Model, pairs: &[Stimulus]) -> Result<Table> {
    let mut table =
        Table::with_columns(["gaps_and_delays_scaled_by", "equal_masses", "free_masses"]);
    for factor in [1.0, 0.75, 0.5, 0.25, 0.0] {
        let scaled: Vec<Stimulus> = pairs
            .iter()
            .map(|&pair| Stimulus { gap: factor * pair.gap, delay: factor * pair.delay, ..pair })
            .collect();
        let under = |masses| {
            expected(context, &model.clone().with("masses", masses), &scaled)
                .map(|launches| asymmetry(&launches))
        };
        table.push([factor, under("equal")?, under("free")?].map(Cell::from));
    }
    Ok(table)
}

fn restitution_claims(
    context: &Context,
    model: &Model,
    pairs: &[Stimulus],
    published: f64,
    findings: &mut Findings,
) -> Result<()> {
    // The slow-motion prior alone favours a slow a, so the comparison is of evidence and not of answers.
    let log_ratio = |restitution: Prior| {
        let beliefs = noisy_newton_inference::Beliefs {
            restitution,
            ..published_beliefs()?.with_equal_masses()
        };
        let evidence = |u_a: f64, v_b: f64| {
            beliefs
                .posterior(&[u_a, 0.0, 0.0, v_b].map(Some))
                .map(|posterior| posterior.log_evidence())
        };
        Ok::<_, crate::ReproduceError>(evidence(12.0, 6.0)? - evidence(6.0, 12.0)?)
    };
    let ratios = [log_ratio(published_beliefs()?.restitution)?, log_ratio(Prior::atom(1.0))?];
    let evidence = format!(
        "log evidence of 12 then 6 cm/s, less the reverse: {} (e uniform, e = 1)",
        listed(ratios)
    );
    findings.claim("due-to-restitution", ratios[0] > 0.0 && ratios[1].abs() < 0.01, evidence);

    let bounded = [0.8, 0.6].map(|e_max| {
        expected(context, &model.clone().with("e_max", e_max), pairs)
            .map(|launches| asymmetry(&launches))
    });
    let bounded = bounded.into_iter().collect::<Result<Vec<f64>>>()?;
    let evidence = format!(
        "asymmetry {} with e at most 1, 0.8, 0.6",
        listed([published, bounded[0], bounded[1]])
    );
    findings
        .claim("low-restitution", mean(&bounded) > published, evidence)
        .note("The paper names no prior; these are those of its robustness analysis.");
    Ok(())
}

fn single_launch_claims(context: &Context, model: &Model, findings: &mut Findings) -> Result<()> {
    let launch = |speed: f64| Stimulus::from(Velocities::from([speed, 0.0, 0.0, speed]));
    let chances = |model: &Model, stimuli: &[Stimulus]| -> Result<Vec<f64>> {
        Ok(expected(context, model, stimuli)?
            .iter()
            .map(|launch: &Launch| share([launch], |_| true))
            .collect())
    };
    let imperfect = chances(model, &[Stimulus { gap: 0.04, delay: 0.04, ..launch(10.0) }])?;
    findings.claim(
        "small-gaps",
        imperfect[0] > 0.5,
        format!("P(causal) {} with 0.04 cm and 0.04 s at 10 cm/s", listed(imperfect.clone())),
    );
    let by_speed = chances(model, &[10.0, 15.0, 20.0].map(launch))?;
    findings.claim(
        "faster-launches",
        by_speed[2] < by_speed[0],
        format!("P(causal) {} at 10, 15, 20 cm/s", listed(by_speed.clone())),
    );

    let beliefs = published_beliefs()?;
    let evidence = [beliefs.clone().with_equal_masses(), beliefs].map(|beliefs| {
        beliefs.posterior(&launch(10.0).seen).map(|posterior| posterior.log_evidence())
    });
    let evidence = [evidence[0]?, evidence[1]?];
    findings.claim(
        "sharper-prior",
        evidence[0] > evidence[1],
        format!("log evidence {} (equal, free) at 10 cm/s", listed(evidence)),
    );

    let after = [0.2, 0.6, 1.0].map(|e| {
        (
            e,
            Collision { u_a: 10.0, u_b: 0.0, mass_share: mass_share(e), restitution: e }
                .velocities(),
        )
    });
    let worst =
        after.iter().map(|(e, v)| v.v_a.abs().max((v.v_b - e * v.u_a).abs())).fold(0.0, f64::max);
    findings.claim("stopping", worst < 1e-9, format!("greatest difference {}", listed([worst])));
    Ok(())
}
