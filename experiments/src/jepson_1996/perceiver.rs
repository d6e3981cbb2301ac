//! The perceiver on simulated trajectories of the ball in the box.

use noisy_newton_modal::ball::{Frame, Label, Motion, Perceiver, World};
use noisy_newton_observer::stream;
use noisy_newton_plot::{Colour, Line, Marker, Panel, Series};
use noisy_newton_tables::{Cell, Table};
use rayon::prelude::*;

use super::diagrams::{boxed, figure, image_in_panel};
use crate::error::Result;
use crate::findings::Findings;
use crate::part::Context;

const TRAJECTORIES: usize = 150;
const FRAMES: usize = 250;
/// A collision counts as found within this many frames.
const LEEWAY: usize = 2;

/// A trajectory, and its labels as perceived.
type Run = (Vec<Frame>, Vec<Label>);

fn runs(context: &Context, world: World) -> Vec<Run> {
    let run = |index: usize| {
        let frames = world.trajectory(
            Motion::ALL[index % 3],
            FRAMES,
            &mut stream(context.seed, &format!("ball {index}")),
        );
        let labels =
            Perceiver(world).label(&frames.iter().map(|frame| frame.image).collect::<Vec<_>>());
        (frames, labels)
    };
    (0..TRAJECTORIES).into_par_iter().map(run).collect()
}

fn truths((frames, _): &Run) -> Vec<Label> {
    frames.iter().map(|frame| frame.label).collect()
}

/// The share of the collisions in each first list that are also in the second.
fn matched(pairs: impl Iterator<Item = (Vec<Label>, Vec<Label>)>) -> f64 {
    let (mut found, mut all) = (0.0, 0.0);
    for (these, those) in pairs {
        for frame in (0..these.len()).filter(|&frame| these[frame].collision) {
            all += 1.0;
            found += f64::from(
                those[frame.saturating_sub(LEEWAY)..those.len().min(frame + LEEWAY + 1)]
                    .iter()
                    .any(|label| label.collision),
            );
        }
    }
    found / all
}

pub fn run(context: &Context, findings: &mut Findings) -> Result<()> {
    let mut table = Table::with_columns([
        "image_noise",
        "rest_correct",
        "rolling_correct",
        "flight_correct",
        "collisions_found",
        "found_collisions_real",
    ]);
    for noise in [2e-5, 2e-4, 2e-3] {
        let runs = runs(context, World { noise, ..World::default() });
        let correct = Motion::ALL.map(|motion| {
            let labels = runs
                .iter()
                .flat_map(|(frames, labels)| frames.iter().zip(labels))
                .filter(|(frame, _)| frame.label.motion == motion);
            labels.clone().filter(|(_, label)| label.motion == motion).count() as f64
                / labels.count() as f64
        });
        let collisions = [
            matched(runs.iter().map(|run| (truths(run), run.1.clone()))),
            matched(runs.iter().map(|run| (run.1.clone(), truths(run)))),
        ];
        table.push([noise].into_iter().chain(correct).chain(collisions).map(Cell::from));
        if noise == World::default().noise {
            // The example is the first that shows the most modes.
            let modes = |run: &&Run| {
                Motion::ALL
                    .iter()
                    .filter(|&&motion| run.0.iter().any(|frame| frame.label.motion == motion))
                    .count()
            };
            let panels = runs.iter().rev().max_by_key(modes).map(|run| {
                vec![panel("Truth", &run.0, &truths(run)), panel("As perceived", &run.0, &run.1)]
            });
            let caption = "Not in the paper. One simulated trajectory, in the image. perceiver.csv has the accuracy over 150 of them.";
            findings.figure(figure(
                "perceiver",
                "A perceiver of modes and collisions",
                caption,
                panels.unwrap_or_default(),
            ));
        }
    }
    findings.table("perceiver", table);
    Ok(())
}

fn panel(title: &str, frames: &[Frame], labels: &[Label]) -> Panel {
    let points = |keep: &dyn Fn(usize, &Label) -> bool| -> Vec<_> {
        frames
            .iter()
            .zip(labels)
            .enumerate()
            .filter(|(index, (_, label))| keep(*index, label))
            .map(|(_, (frame, _))| image_in_panel(frame.image))
            .collect()
    };
    let modes =
        [(Motion::Flight, "Flight", 0), (Motion::Rolling, "Rolling", 2), (Motion::Rest, "Rest", 1)];
    let modes = modes.map(|(motion, name, style)| {
        Series::condition(
            style,
            name,
            points(&|index, label| index % 6 == 0 && label.motion == motion),
        )
        .joined(Line::None)
    });
    let path = Series::line(points(&|_, _| true), Colour::Grey, Line::Solid);
    boxed(title).with([path]).with(modes).with([Series::line(
        points(&|_, label| label.collision),
        Colour::Black,
        Line::None,
    )
    .marked(Marker::Cross)
    .labelled("Collision")])
}
