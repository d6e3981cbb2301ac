//! The displays that a study could show.

use noisy_newton_observer::{Task, stream};
use noisy_newton_tables::round_to_digits;
use rand::RngExt;

use crate::{Design, StudyError};

/// The ranges of the 2013 paper's experiments.
const OF_MASS: [(&str, [f64; 2]); 5] = [
    ("u_a", [1.91, 4.45]),
    ("u_b", [-4.44, 0.0]),
    ("mass_ratio", [1.0 / 3.0, 3.0]),
    ("restitution", [0.1, 1.0]),
    ("background", [0.0, 0.0]),
];
const OF_CAUSALITY: [(&str, [f64; 2]); 7] = [
    ("u_a", [6.0, 15.0]),
    ("u_b", [0.0, 0.0]),
    ("v_a", [0.0, 0.0]),
    ("v_b", [6.0, 15.0]),
    ("gap", [0.01, 0.4]),
    ("delay", [0.0, 0.25]),
    ("background", [0.0, 0.0]),
];
/// The share of draws that is moved onto each end of a range, where the best displays often lie.
const AT_EACH_END: f64 = 0.2;

/// The least and greatest value of each variable of a display.
#[derive(Clone, Debug)]
pub struct Ranges {
    pub(super) task: Task,
    variables: Vec<(&'static str, [f64; 2])>,
}

impl Ranges {
    /// The 2013 paper's ranges, with some `changed`.
    pub fn new(task: Task, changed: &[(String, [f64; 2])]) -> Result<Self, StudyError> {
        let mut variables =
            if task == Task::Mass { OF_MASS.to_vec() } else { OF_CAUSALITY.to_vec() };
        let refuse = |problem: String| Err(StudyError::Request(format!("--range {problem}")));
        for (name, [lo, hi]) in changed {
            let Some(place) = variables.iter().position(|(known, _)| known == name) else {
                let known: Vec<_> = variables.iter().map(|(known, _)| *known).collect();
                return refuse(format!("{name}: the {task} task has {}", known.join(", ")));
            };
            let least = match name.as_str() {
                "mass_ratio" => f64::MIN_POSITIVE,
                "restitution" | "gap" | "delay" => 0.0,
                _ => f64::MIN,
            };
            if !(least <= *lo && lo <= hi && hi.is_finite()) {
                return refuse(format!("{name}: no display has the range {lo} to {hi}"));
            }
            variables[place].1 = [*lo, *hi];
        }
        if variables[0].1[1] <= variables[1].1[0] {
            return refuse("u_a: the objects meet only if u_a can exceed u_b".into());
        }
        Ok(Self { task, variables })
    }

    /// Up to so many random displays in which the objects meet, each as lines of TOML.
    pub(super) fn draw(&self, count: usize, seed: u64) -> Vec<String> {
        let mut rng = stream(seed, "candidate displays");
        let display = |_| {
            let value = |&(name, [lo, hi]): &(&str, [f64; 2])| {
                let share =
                    rng.random_range(-AT_EACH_END..1.0 - AT_EACH_END) / (1.0 - 2.0 * AT_EACH_END);
                let value = if name == "mass_ratio" {
                    lo * (hi / lo).powf(share)
                } else {
                    lo + (hi - lo) * share
                };
                round_to_digits(value, 3).clamp(lo, hi)
            };
            let values: Vec<f64> = self.variables.iter().map(value).collect();
            let lines = self
                .variables
                .iter()
                .zip(&values)
                .filter(|((name, _), _)| *name != "background" || self.moves());
            (values[0] > values[1])
                .then(|| lines.map(|((name, _), value)| format!("{name} = {value:?}\n")).collect())
        };
        (0..count).filter_map(display).collect()
    }

    fn moves(&self) -> bool {
        self.variables.iter().any(|(name, range)| *name == "background" && *range != [0.0; 2])
    }
}

/// A design that shows each of some displays equally often.
#[derive(Clone, Debug)]
pub struct Selection {
    pub(super) title: String,
    pub(super) task: Task,
    pub(super) repetitions: usize,
    pub(super) displays: Vec<String>,
}

impl Selection {
    /// The text of its file.
    pub fn file(&self, participants: usize) -> String {
        let Self { task, repetitions, .. } = self;
        let title = toml::Value::from(self.title.as_str());
        let head = format!(
            "format = 1\ntitle = {title}\ntask = \"{task}\"\nparticipants = {participants}\nrepetitions = {repetitions}\n"
        );
        self.displays.iter().fold(head, |text, display| text + "\n[[kind]]\n" + display)
    }

    /// The design that its file describes.
    pub fn design(&self) -> Result<Design, StudyError> {
        Design::parse("--range", &self.file(1))
    }
}
