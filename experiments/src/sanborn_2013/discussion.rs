//! The General Discussion's extensions, each tried on the effect that it describes.

use noisy_newton_fit::stats::Correlation;
use noisy_newton_inference::IMPRESSIONS;
use noisy_newton_observer::physics::{Collision, Velocities};
use noisy_newton_observer::{Stimulus, Task};
use noisy_newton_plot::{Axis, Colour, Figure, Line, Panel, Series};
use noisy_newton_study::probabilities;
use noisy_newton_tables::Cell;

use crate::error::Result;
use crate::findings::{Findings, listed};
use crate::ledger::Verdict;
use crate::part::Context;

const OURS: &str = "The paper describes this in words; the model and its values are ours.";

fn launch(u_a: f64, v_b: f64) -> Stimulus {
    Velocities::from([u_a, 0.0, 0.0, v_b]).into()
}

/// One of the things that a model infers, for each stimulus.
fn inferred(model: &str, task: Task, name: &str, stimuli: &[Stimulus]) -> Result<Vec<f64>> {
    let answers = noisy_newton_models::parse(model)?.prepare(task, &[], 0)?.queries(stimuli)?;
    Ok(answers
        .iter()
        .map(|answers| {
            answers.iter().find(|(known, _)| *known == name).map_or(f64::NAN, |(_, value)| *value)
        })
        .collect())
}

fn chances(context: &Context, model: &str, task: Task, stimuli: &[Stimulus]) -> Result<Vec<f64>> {
    Ok(probabilities(
        &noisy_newton_models::parse(model)?,
        stimuli.iter().copied(),
        context.session(task),
    )?)
}

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let panels = vec![impressions(findings)?, velocities(findings)?, contact(context, findings)?];
    cues(context, findings)?;
    bounciness(findings)?;
    for name in ["causal-capture", "infants", "force"] {
        findings
            .record(name, Verdict::NotImplemented, Cell::Empty)
            .note("The paper speculates on this, and gives no model.");
    }
    let caption = "Not in the paper. A: the posterior over three impressions when a arrives at 8 cm/s, with sigma = 8; entraining \
                   is negligible. B: noisy Newton's estimate of b's speed, which is shown at 6 cm/s. C: with contacts that \
                   last 20 ms and k_t = 0.003, a short delay has the most evidence.";
    findings.figure(Figure::new(
        "discussion",
        "Extensions from the General Discussion",
        caption,
        panels,
    ));
    Ok(())
}

fn impressions(findings: &mut Findings) -> Result<Panel> {
    let of = |model: &str, stimulus: Stimulus| {
        IMPRESSIONS
            .iter()
            .map(|name| Ok(inferred(model, Task::Causality, name, &[stimulus])?[0]))
            .collect::<Result<Vec<f64>>>()
    };
    // The published prior makes Michotte's speeds so unlikely that it would decide every comparison.
    let clear = "impressions[sigma=8]";
    let [sharp, blurred] = [
        of(clear, launch(8.0, 8.0))?,
        of("impressions[sigma=8,k_v=0.3,confusion=0.3]", launch(8.0, 8.0))?,
    ];
    let evidence = format!(
        "P(launching), P(tunnelling): {} when clear; {} when blurred",
        listed(sharp[..2].to_vec()),
        listed(blurred[..2].to_vec())
    );
    findings
        .claim("tunnelling", sharp[0] > 0.5 && blurred[1] > 0.5, evidence)
        .note(OURS)
        .note("Blur raises k_v, and the chance of mistaking which object moves on.");
    for (name, place, stimulus) in [
        ("triggering", 2, launch(8.0, 24.0)),
        ("entraining", 3, Velocities::from([8.0, 0.0, 8.0, 8.0]).into()),
    ] {
        let posterior = of(clear, stimulus)?[place];
        findings
            .claim(name, posterior > 0.5, format!("P({name}) {}", listed([posterior])))
            .note(OURS);
    }
    let speeds: Vec<f64> = (0..=36).map(|step| 2.0 * 12f64.powf(f64::from(step) / 36.0)).collect();
    let stimuli: Vec<Stimulus> = speeds.iter().map(|&v_b| launch(8.0, v_b)).collect();
    let mut panel = Panel::new(
        "A. Impressions",
        Axis::log("v_{b} (cm/s)", 2.0, 24.0).ticks_at([2.0, 4.0, 8.0, 16.0]),
        Axis::probability("Posterior probability"),
    );
    for (name, (colour, line)) in IMPRESSIONS.into_iter().zip([
        (Colour::Blue, Line::Solid),
        (Colour::Green, Line::Dotted),
        (Colour::Vermilion, Line::Dashed),
    ]) {
        let points = speeds
            .iter()
            .zip(inferred(clear, Task::Causality, name, &stimuli)?)
            .map(|(&speed, p)| [speed, p]);
        panel =
            panel
                .with([Series::line(points, colour, line)
                    .labelled(name[2..3].to_uppercase() + &name[3..])]);
    }
    Ok(panel)
}

fn velocities(findings: &mut Findings) -> Result<Panel> {
    let estimates =
        |stimuli: &[Stimulus]| inferred("noisy-newton", Task::Causality, "v_b_estimate", stimuli);
    let speeds = [6.0, 8.0, 10.0, 12.0, 14.0];
    let pulled = estimates(&speeds.map(|u_a| launch(u_a, 6.0)))?;
    let alone = estimates(&[Stimulus { delay: 1.0, ..launch(8.0, 6.0) }])?[0];
    let evidence = format!(
        "{} as u_a goes from 6 to 14; {} in a display that is not causal",
        listed(pulled.clone()),
        listed([alone])
    );
    let entry = findings.claim(
        "velocity-pulled",
        pulled.is_sorted() && pulled[1..].iter().all(|&estimate| estimate > alone),
        evidence,
    );
    entry.note("At the published parameters, with v_b = 6 cm/s.").if_differs(
        "The estimate does rise with u_a. But the slow-motion prior pulls every speed in a collision down, and a display \
         that is not causal is taken at face value, so only the faster strikes are overestimated.",
    );
    let triggered = estimates(&[1.0, 2.0, 3.0].map(|u_a| launch(u_a, 24.0)))?;
    let entry = findings.claim(
        "velocity-triggered",
        (triggered[2] - triggered[0]).abs() < 0.1,
        format!("{} as u_a goes from 1 to 3", listed(triggered.clone())),
    );
    entry.note("With v_b = 24 cm/s, which the model does not take for a collision.");
    let points = speeds.into_iter().zip(pulled).map(|(speed, estimate)| [speed, estimate]);
    let axes = Panel::new(
        "B. Speed of b",
        Axis::linear("u_{a} (cm/s)", 5.5, 14.5).ticks_at(speeds),
        Axis::linear("Estimate of v_{b} (cm/s)", 4.0, 8.0),
    );
    Ok(axes.guide_at_y(6.0).with([Series::condition(6, "", points)]))
}

fn contact(context: &Context, findings: &mut Findings) -> Result<Panel> {
    let delays: Vec<f64> = (0..=16).map(|step| 0.005 * f64::from(step)).collect();
    let stimuli: Vec<Stimulus> =
        delays.iter().map(|&delay| Stimulus { delay, ..launch(15.0, 15.0) }).collect();
    let [instant, lasting] = ["noisy-newton", "noisy-newton[contact=lasting]"]
        .map(|model| chances(context, model, Task::Causality, &stimuli));
    let (instant, lasting) = (instant?, lasting?);
    let best = (0..delays.len()).max_by(|&a, &b| lasting[a].total_cmp(&lasting[b])).unwrap_or(0);
    findings
        .claim("contact-time", best > 1, format!("the peak is at {} s", listed([delays[best]])))
        .note("It lies wherever contact_time is put; 0.02 s is our choice.");
    let series = |chances: Vec<f64>, line, label| {
        Series::line(
            delays.iter().zip(chances).map(|(delay, p)| [1e3 * delay, p]),
            Colour::Black,
            line,
        )
        .labelled(label)
    };
    let axes = Panel::new(
        "C. Contact time, at 15 cm/s",
        Axis::linear("Delay (ms)", 0.0, 80.0).ticks_at([0.0, 20.0, 40.0, 60.0, 80.0]),
        Axis::probability("P(causal)"),
    );
    Ok(axes.with([
        series(instant, Line::Dashed, "Instant contact"),
        series(lasting, Line::Solid, "Lasting contact"),
    ]))
}

fn cues(context: &Context, findings: &mut Findings) -> Result<()> {
    let model = "noisy-newton[cues=used]";
    let sizes = chances(
        context,
        model,
        Task::Mass,
        &[0.5f64, 1.0, 2.0]
            .map(|ratio| Stimulus { log_size_ratio: ratio.ln(), ..launch(3.18, 3.18) }),
    )?;
    findings
        .claim(
            "size",
            sizes.is_sorted_by(|a, b| a < b),
            format!("P(a) {} at size ratios 0.5, 1, 2", listed(sizes.clone())),
        )
        .note(OURS)
        .note("It holds for any positive size_weight.");
    let heard =
        [false, true].map(|sound| Stimulus { gap: 0.1, delay: 0.08, sound, ..launch(10.0, 10.0) });
    let causal = chances(context, model, Task::Causality, &heard)?;
    findings
        .claim(
            "sound",
            causal[1] > causal[0],
            format!("P(causal) {} (silent, with sound)", listed(causal.clone())),
        )
        .note(OURS)
        .note("It holds for any positive sound_weight.");
    for (claim, name) in [("sound-delay", "delay_estimate"), ("gap-shrinks", "gap_estimate")] {
        let estimates = inferred(model, Task::Causality, name, &heard)?;
        findings
            .claim(
                claim,
                estimates[1] < estimates[0],
                format!("{} (silent, with sound)", listed(estimates.clone())),
            )
            .note(OURS);
    }
    Ok(())
}

fn bounciness(findings: &mut Findings) -> Result<()> {
    let restitutions = [0.1, 0.3, 0.5, 0.7, 0.9];
    let shown = restitutions.map(|restitution| {
        Stimulus::from(
            Collision { u_a: 3.18, u_b: -3.17, mass_share: 0.5, restitution }.velocities(),
        )
    });
    let hidden = shown.map(|stimulus| Stimulus {
        seen: [None, None, stimulus.seen[2], stimulus.seen[3]],
        ..stimulus
    });
    let correlation = |stimuli: &[Stimulus]| {
        inferred("noisy-newton[masses=equal]", Task::Mass, "restitution_estimate", stimuli)
            .map(|e| Correlation::of(&restitutions, &e).r)
    };
    let rs = [correlation(&shown)?, correlation(&hidden)?];
    findings.claim(
        "bounciness",
        rs.iter().all(|&r| r > 0.9),
        format!("r = {} (all seen, initial velocities occluded)", listed(rs)),
    );
    Ok(())
}
