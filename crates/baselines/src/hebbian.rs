//! A hierarchy of self-organising maps, after Cohen, Chaput & Cashon (2002).
//!
//! One lower map learns the movements in Newtonian launches, and another their gaps and delays. A
//! top map learns, by a normalised Hebbian rule, which lower activations occur together. A display
//! looks causal as far as it activates the top map. The 2013 paper only outlines the model: the
//! inputs, the sizes, the training and the read-out are our choices, and the default values only
//! start a fit.

use noisy_newton_observer::physics::Collision;
use noisy_newton_observer::{
    Declined, Description, ModelError, Observer, Outcome, Parameter, Prediction, Predictor, Setup,
    Stimulus, Stream, Task, stream,
};
use rand::RngExt;
use rand_distr::StandardNormal;
use rayon::prelude::*;

/// The number of launches in training, and the range of their speeds in cm/s.
const LAUNCHES: usize = 1500;
const SPEEDS: std::ops::Range<f64> = 2.0..20.0;
/// The sides of the square maps: of movement, of contact, and on top.
const SIDES: [usize; 3] = [5, 3, 4];
/// A lower unit responds as a Gaussian of this width, in units of the sensory noise.
const TUNING: f64 = 2.0;

/// Judges causality by how familiar a display is to a network that has watched launches.
#[derive(Clone, Copy, Debug)]
pub struct Hebbian;

impl Observer for Hebbian {
    fn describe(&self, _task: Task) -> Description {
        Description::new(
            "hebbian",
            "A self-organising network that has watched Newtonian launches",
            &[Task::Causality],
        )
    }

    fn prepare(&self, setup: &Setup) -> Result<Predictor, ModelError> {
        let parameters = vec![
            Parameter::log("gap_noise", "sensory noise on the gap (cm)", 0.05, [0.002, 5.0])
                .free_if(setup.varies(|s| s.gap.abs())),
            Parameter::log("delay_noise", "sensory noise on the delay (s)", 0.02, [0.002, 2.0])
                .free_if(setup.varies(|s| s.delay.abs())),
            Parameter::linear(
                "criterion",
                "top activation at which both answers are equally likely",
                2.2,
                [0.0, 5.0],
            ),
            Parameter::log("gain", "log-odds per unit of top activation", 3.0, [0.1, 50.0]),
        ];
        let network = Network::trained(&mut stream(setup.seed, "hebbian training"));
        Ok(Predictor::new(parameters, move |stimuli, values| {
            let [gap_noise, delay_noise, criterion, gain] =
                ["gap_noise", "delay_noise", "criterion", "gain"].map(|name| values[name]);
            let judge = |stimulus: &Stimulus| -> Outcome {
                let movement = <[f64; 4]>::from(stimulus.velocities().ok_or(Declined::OCCLUDED)?)
                    .map(compressed);
                let lower = network.lower_activations(
                    &movement,
                    &[stimulus.gap / gap_noise, stimulus.delay / delay_noise],
                );
                let top =
                    network.top.units.iter().map(|unit| dot(unit, &lower)).fold(0.0, f64::max);
                Ok(Prediction::new(gain * (top - criterion)))
            };
            Ok(stimuli.par_iter().map(judge).collect())
        }))
    }
}

/// A velocity in units of its sensory noise, which is that of the 2013 paper.
fn compressed(velocity: f64) -> f64 {
    ((0.15 * velocity.abs()).ln_1p() / 0.1).copysign(velocity)
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}

fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(x, y)| (x - y) * (x - y)).sum()
}

fn normalise(weights: &mut [f64]) {
    let length = dot(weights, weights).sqrt().max(f64::MIN_POSITIVE);
    weights.iter_mut().for_each(|weight| *weight /= length);
}

/// A Kohonen (1997) map.
struct Map {
    units: Vec<Vec<f64>>,
}

impl Map {
    /// Moves the nearest unit and its neighbours toward each input, less and less as training goes
    /// on. If `constrain` normalises the weights, that is Hebb's rule.
    fn trained(side: usize, inputs: &[Vec<f64>], constrain: fn(&mut [f64])) -> Self {
        let mut units = inputs[..side * side].to_vec();
        units.iter_mut().for_each(|unit| constrain(unit));
        let place = |unit: usize| [(unit / side) as f64, (unit % side) as f64];
        for (step, input) in inputs.iter().enumerate() {
            let progress = step as f64 / inputs.len() as f64;
            let (rate, radius) =
                (0.3 * 0.05f64.powf(progress), side as f64 / 2.0 * 0.2f64.powf(progress));
            let distances = units.iter().map(|unit| squared_distance(unit, input)).enumerate();
            let winner = distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(unit, _)| unit);
            for (index, unit) in units.iter_mut().enumerate() {
                let pull = rate
                    * (-squared_distance(&place(index), &place(winner)) / (2.0 * radius * radius))
                        .exp();
                unit.iter_mut().zip(input).for_each(|(weight, x)| *weight += pull * (x - *weight));
                constrain(unit);
            }
        }
        Self { units }
    }

    fn activations(&self, input: &[f64]) -> impl Iterator<Item = f64> {
        self.units
            .iter()
            .map(|unit| (-squared_distance(unit, input) / (2.0 * TUNING * TUNING)).exp())
    }
}

struct Network {
    movement: Map,
    contact: Map,
    top: Map,
}

impl Network {
    /// Trains the maps in turn on noisy views of launches with equal masses and any restitution.
    fn trained(rng: &mut Stream) -> Self {
        let view = |_| {
            let launch = Collision {
                u_a: rng.random_range(SPEEDS),
                u_b: 0.0,
                mass_share: 0.5,
                restitution: rng.random(),
            };
            let mut noisy = |x: f64| x + rng.sample::<f64, _>(StandardNormal);
            let movement = <[f64; 4]>::from(launch.velocities()).map(compressed).map(&mut noisy);
            (movement.to_vec(), [0.0; 2].map(noisy).to_vec())
        };
        let (movements, contacts): (Vec<_>, Vec<_>) = (0..LAUNCHES).map(view).unzip();
        let mut network = Self {
            movement: Map::trained(SIDES[0], &movements, |_| ()),
            contact: Map::trained(SIDES[1], &contacts, |_| ()),
            top: Map { units: Vec::new() },
        };
        let lower: Vec<_> =
            movements.iter().zip(&contacts).map(|(m, c)| network.lower_activations(m, c)).collect();
        network.top = Map::trained(SIDES[2], &lower, normalise);
        network
    }

    fn lower_activations(&self, movement: &[f64], contact: &[f64]) -> Vec<f64> {
        self.movement.activations(movement).chain(self.contact.activations(contact)).collect()
    }
}
