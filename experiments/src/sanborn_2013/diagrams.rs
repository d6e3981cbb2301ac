//! The paper's diagrams: the stages of a trial, and the graphical model.

use noisy_newton_plot::{Colour, Line, Mark, Point};

use crate::drawing::{block, constraint, diagram, edge, label, stage, velocity};
use crate::error::Result;
use crate::findings::Findings;
use crate::part::Context;

pub fn run(_context: &Context, findings: &mut Findings) -> Result<()> {
    let caption = "Two objects of masses m_a and m_b approach with velocities u_a and u_b, touch, and part with \
                   velocities v_a and v_b. The observer says which is heavier.";
    findings.figure(diagram(
        "figure-01a",
        "Figure 1A. Stages of a mass judgment trial",
        caption,
        [440, 270],
        mass_trial(),
    ));
    let caption = "Shaded variables are observed: each is its true value, marked with a prime, plus noise ε. The \
                   true final velocities follow from the true initial ones, the masses and the restitution e. The \
                   dashed arrow is the constraint that the objects meet, u_b < u_a.";
    findings.figure(diagram(
        "figure-02",
        "Figure 2. The graphical model for mass judgments",
        caption,
        [560, 400],
        mass_model(),
    ));
    let caption = "Object a stops a gap g short of b, which has the same mass. After a delay t, b moves off. The \
                   observer says whether a launched b.";
    findings.figure(diagram(
        "figure-01b",
        "Figure 1B. Stages of a causality trial",
        caption,
        [440, 340],
        causality_trial(),
    ));
    let caption = "As Figure 2, with the gap g and the delay t, whose true values in a collision are zero. The lower \
                   dashed arrow is the constraint m_a = m_b, where the instructions impose it.";
    findings.figure(diagram(
        "figure-10",
        "Figure 10. The graphical model for causality judgments",
        caption,
        [560, 470],
        causality_model(),
    ));
    Ok(())
}

fn mass_trial() -> Vec<Mark> {
    let stages = [
        ("Approach", 185.0, [140.0, 360.0]),
        ("Contact", 110.0, [235.0, 265.0]),
        ("Parting", 25.0, [190.0, 340.0]),
    ];
    let mut marks = Vec::new();
    for (name, y, [a, b]) in stages {
        marks.extend([stage(y, name), block([a, y], Colour::Pale), block([b, y], Colour::White)]);
        marks.extend([label([a, y], "m_{a}"), label([b, y], "m_{b}")]);
    }
    let arrows = [
        ([140.0, 185.0], 56.0, "u_{a}"),
        ([360.0, 185.0], -56.0, "u_{b}"),
        ([190.0, 25.0], -28.0, "v_{a}"),
        ([340.0, 25.0], 46.0, "v_{b}"),
    ];
    marks.extend(arrows.into_iter().flat_map(|(at, length, name)| velocity(at, length, name)));
    marks
}

fn causality_trial() -> Vec<Mark> {
    let stages = [
        ("Approach", 250.0, [140.0, 290.0]),
        ("a stops", 175.0, [230.0, 290.0]),
        ("Pause", 100.0, [230.0, 290.0]),
        ("b leaves", 25.0, [230.0, 370.0]),
    ];
    let mut marks = Vec::new();
    for (name, y, [a, b]) in stages {
        marks.extend([
            stage(y, name),
            block([a, y], Colour::Pale),
            block([b, y], Colour::White),
            label([a, y], "m"),
            label([b, y], "m"),
        ]);
    }
    marks.extend(velocity([140.0, 250.0], 56.0, "u_{a}").into_iter().chain(velocity(
        [370.0, 25.0],
        46.0,
        "v_{b}",
    )));
    marks.extend([245.0, 275.0].map(|end| Mark::Arrow([260.0, 175.0], [end, 175.0], Line::Solid)));
    marks.extend([label([260.0, 202.0], "gap g"), label([260.0, 127.0], "delay t")]);
    marks
}

fn causality_model() -> Vec<Mark> {
    let contact = [observed([198.0, 400.0], "g", -1.0), observed([338.0, 400.0], "t", 1.0)];
    [mass_model(), constraint(MASSES[0], MASSES[1]).into(), contact.concat()].concat()
}

const MASSES: [Point; 2] = [[218.0, 30.0], [318.0, 30.0]];

/// A true value at `truth`, with its observation and noise beside it, toward `side`.
fn observed(truth: Point, name: &str, side: f64) -> Vec<Mark> {
    let (seen, noise) = ([truth[0] + 85.0 * side, truth[1]], [truth[0] + 160.0 * side, truth[1]]);
    let primed = name
        .split_once('_')
        .map_or(format!("{name}′"), |(letter, subscript)| format!("{letter}′_{subscript}"));
    vec![
        Mark::Node(truth, primed, Colour::White),
        Mark::Node(seen, name.into(), Colour::Pale),
        Mark::Node(noise, "ε".into(), Colour::White),
        edge(truth, seen, Line::Solid),
        edge(noise, seen, Line::Solid),
    ]
}

fn mass_model() -> Vec<Mark> {
    let (initial, after) = ([[198.0, 325.0], [338.0, 325.0]], [[198.0, 160.0], [338.0, 160.0]]);
    let restitution = [268.0, 160.0];
    let mut marks = vec![Mark::Node(restitution, "e".into(), Colour::White)];
    for (object, (name, side)) in [("a", -1.0), ("b", 1.0)].into_iter().enumerate() {
        marks.extend(observed(initial[object], &format!("u_{{{name}}}"), side));
        marks.extend(observed(after[object], &format!("v_{{{name}}}"), side));
        marks.push(Mark::Node(MASSES[object], format!("m_{{{name}}}"), Colour::White));
        marks.extend(
            initial
                .into_iter()
                .chain(MASSES)
                .chain([restitution])
                .map(|cause| edge(cause, after[object], Line::Solid)),
        );
    }
    marks.extend(constraint(initial[0], initial[1]));
    marks
}
