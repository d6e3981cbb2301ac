//! Information integration (Schlottmann & Anderson, 1993), over binned levels.
//!
//! Each level of gap, delay and speed ratio has a value and a weight, and the impression of
//! causality is the weighted average of the three values. The 2013 paper only outlines the model.
//! The bins, and reading the average as a probability, are our choices; the default values only
//! start a fit, and are nobody's estimates.

use noisy_newton_observer::probability::logit;
use noisy_newton_observer::{
    Declined, Description, ModelError, Observer, Outcome, Parameter, Prediction, Predictor, Setup,
    Stimulus, Task, Values,
};

const LEVELS: usize = 5;
const FALLING: [f64; LEVELS] = [0.9, 0.7, 0.5, 0.3, 0.1];

struct Factor {
    name: &'static str,
    read: fn(&Stimulus) -> Option<f64>,
    values: [f64; LEVELS],
}

const FACTORS: [Factor; 3] = [
    Factor { name: "delay", read: |stimulus| Some(stimulus.delay), values: FALLING },
    Factor { name: "gap", read: |stimulus| Some(stimulus.gap), values: FALLING },
    Factor { name: "ratio", read: speed_ratio, values: [0.4, 0.6, 0.8, 0.7, 0.6] },
];

/// u_a / v_b, kept finite. Two objects at rest count as equally fast.
fn speed_ratio(stimulus: &Stimulus) -> Option<f64> {
    let (before, after) = (stimulus.seen[0]?.abs(), stimulus.seen[3]?.abs());
    Some(if before == after { 1.0 } else { (before / after).min(1e6) })
}

/// Averages what gap, delay and speed ratio each say about causality.
#[derive(Clone, Copy, Debug)]
pub struct WeightedAveraging;

impl Observer for WeightedAveraging {
    fn describe(&self, _task: Task) -> Description {
        Description::new(
            "weighted-averaging",
            "A weighted average of impressions from gap, delay and speed ratio",
            &[Task::Causality],
        )
    }

    fn prepare(&self, setup: &Setup) -> Result<Predictor, ModelError> {
        let edges = FACTORS
            .each_ref()
            .map(|factor| edges(setup.stimuli.iter().filter_map(factor.read).collect()));
        let nothing_varies = edges.iter().all(Vec::is_empty);
        let mut parameters = Vec::new();
        // Only ratios of weights matter, so the first one in use is fixed.
        let mut anchored = false;
        for (index, (factor, edges)) in FACTORS.iter().zip(&edges).enumerate() {
            let levels_used = match edges.len() {
                _ if setup.stimuli.is_empty() => LEVELS,
                0 => usize::from(nothing_varies && index == 0),
                edges => edges + 1,
            };
            for level in 0..LEVELS {
                let (name, used) = (|part| factor.parameter(part, level), level < levels_used);
                let weight = Parameter::log(
                    name("weight"),
                    "the level's weight",
                    if used { 1.0 } else { 1e-12 },
                    [0.01, 100.0],
                );
                parameters.push(
                    Parameter::linear(
                        name("value"),
                        "the level's impression",
                        factor.values[level],
                        [0.0, 1.0],
                    )
                    .free_if(used),
                );
                parameters.push(weight.valid_within([1e-12, 1e12]).free_if(used && anchored));
                anchored |= used;
                if level + 1 < LEVELS {
                    let edge = edges.get(level).copied().unwrap_or(1e9);
                    parameters.push(
                        Parameter::linear(
                            name("edge"),
                            "where the level ends; set from the data",
                            edge,
                            [-1e9, 1e9],
                        )
                        .fixed(),
                    );
                }
            }
        }
        let predictor = Predictor::new(parameters, |stimuli, values| {
            let scales = FACTORS.each_ref().map(|factor| factor.scale(values));
            Ok(stimuli.iter().map(|stimulus| judge(&scales, stimulus)).collect())
        });
        Ok(Predictor { smooth: false, ..predictor })
    }
}

/// For each level of a factor: where it ends, its value and its weight.
type Scale = [[f64; 3]; LEVELS];

impl Factor {
    fn parameter(&self, part: &str, level: usize) -> String {
        format!("{}_{part}_{}", self.name, level + 1)
    }

    fn scale(&self, values: Values) -> Scale {
        let value = |part, level| {
            values.get(&self.parameter(part, level)).copied().unwrap_or(f64::INFINITY)
        };
        std::array::from_fn(|level| ["edge", "value", "weight"].map(|part| value(part, level)))
    }
}

/// The edges between levels: between the values if they are few, and otherwise at quantiles.
fn edges(mut values: Vec<f64>) -> Vec<f64> {
    values.sort_by(f64::total_cmp);
    values.dedup_by(|later, earlier| *later - *earlier <= 1e-3 * earlier.abs());
    let levels = values.len().min(LEVELS);
    (1..levels)
        .map(|level| level * values.len() / levels)
        .map(|first| (values[first - 1] + values[first]) / 2.0)
        .collect()
}

fn judge(scales: &[Scale; 3], stimulus: &Stimulus) -> Outcome {
    let (mut sum, mut total) = (0.0, 0.0);
    for (factor, scale) in FACTORS.iter().zip(scales) {
        let x = (factor.read)(stimulus).ok_or(Declined::OCCLUDED)?;
        let [_, value, weight] =
            scale.iter().find(|[edge, ..]| x < *edge).unwrap_or(&scale[LEVELS - 1]);
        (sum, total) = (sum + weight * value, total + weight);
    }
    Ok(Prediction::new(logit((sum / total).min(1.0))))
}
