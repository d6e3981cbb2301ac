//! The axes and series of the causality figures.

use noisy_newton_plot::{Axis, Colour, Line, Panel, Series};

use super::launches::{BINS, Dimension, Person};
use crate::replication::averaged;

pub fn panel(title: &str, dimension: Dimension) -> Panel {
    let axis = match dimension {
        Dimension::Ratio => {
            Axis::log("Speed ratio u_{a} / v_{b}", 0.4, 2.5).ticks_at([0.5, 0.7, 1.0, 1.4, 2.0])
        }
        Dimension::Gap => Axis::linear("Gap (cm)", 0.0, 0.4).ticks_at([0.0, 0.1, 0.2, 0.3, 0.4]),
        Dimension::Delay => Axis::linear("Delay (s)", 0.0, 0.25),
    };
    Panel::new(title, axis, Axis::probability("P(causal)"))
}

/// The mean over participants in each bin, and its standard error.
pub fn binned<'a>(
    people: impl Iterator<Item = &'a Person> + Clone,
    dimension: Dimension,
) -> (Vec<[f64; 2]>, Vec<f64>) {
    let shares = |bin: usize| {
        people.clone().map(move |person| person.share(|stimulus| dimension.bin(stimulus) == bin))
    };
    averaged((0..BINS).map(|bin| (dimension.at((bin as f64 + 0.5) / BINS as f64), shares(bin))))
}

/// Participants as a solid line with error bars.
pub fn people_series(label: &str, people: &[Person], dimension: Dimension) -> Series {
    let (points, errors) = binned(people.iter(), dimension);
    Series::condition(1, label, points).with_errors(errors)
}

/// A model as a dashed line.
pub fn model_series(label: &str, people: &[Person], dimension: Dimension) -> Series {
    Series::line(binned(people.iter(), dimension).0, Colour::Black, Line::Dashed).labelled(label)
}

/// A series for each instruction condition.
pub fn condition_series(
    names: [&str; 2],
    people: &[Person],
    dimension: Dimension,
    with_errors: bool,
) -> [Series; 2] {
    [0, 1].map(|condition| {
        let (points, errors) =
            binned(people.iter().filter(|person| person.condition == condition), dimension);
        let label = names[condition][..1].to_uppercase() + &names[condition][1..].replace('-', " ");
        Series::condition(2 * condition, label, points)
            .with_errors(errors.into_iter().filter(|_| with_errors))
    })
}
