//! The two heuristics of Gilden & Proffitt (1989), as Sanborn, Mansinghka & Griffiths (2013,
//! Appendix A) state them.

use noisy_newton_observer::probability::{logit, normal_cdf};
use noisy_newton_observer::{
    Declined, Description, ModelError, Observer, Parameter, Prediction, Predictor, Setup, Stimulus,
    Task,
};

/// Differences this small, relative to the speeds, come from rounding.
const ROUNDING: f64 = 1e-9;
const SPREAD: &str = "salience_spread";

/// Takes an object that ricochets, or that leaves saliently faster, to be the lighter.
#[derive(Clone, Copy, Debug)]
pub struct Heuristic;

impl Observer for Heuristic {
    fn describe(&self, _task: Task) -> Description {
        let summary = "The object that ricochets, or leaves saliently faster, is lighter";
        Description { lapse: 0.17, ..Description::new("heuristic", summary, &[Task::Mass]) }
    }

    fn prepare(&self, setup: &Setup) -> Result<Predictor, ModelError> {
        let ratios = setup.stimuli.iter().flat_map(Cues::of).map(|cues| cues.speed_ratio);
        let salience = salience().stepped(ratios);
        Ok(predictor(vec![salience], |ratio, salience, _| {
            f64::from(ratio > salience * (1.0 + ROUNDING))
        }))
    }
}

/// The same with Appendix C's graded salience: the chance of noticing a difference in final speeds
/// rises as a cumulative Gaussian of their log ratio.
#[derive(Clone, Copy, Debug)]
pub struct GradedHeuristic;

impl Observer for GradedHeuristic {
    fn describe(&self, task: Task) -> Description {
        let summary = "The heuristic, with a salience that rises gradually".into();
        Description { name: "graded-heuristic".into(), summary, ..Heuristic.describe(task) }
    }

    fn prepare(&self, _setup: &Setup) -> Result<Predictor, ModelError> {
        let spread = Parameter::log(
            SPREAD,
            "standard deviation of the log salience threshold",
            0.3,
            [0.02, 5.0],
        );
        Ok(predictor(vec![salience(), spread], |ratio, salience, spread| {
            normal_cdf((ratio / salience).ln() / spread)
        }))
    }
}

fn salience() -> Parameter {
    Parameter::log(
        "salience",
        "ratio of final speeds above which it is noticed",
        1.58,
        [1.0, 100.0],
    )
    .valid_within([1.0, 1e9])
}

/// `noticed` is the chance of noticing a speed ratio, given the salience and any spread.
fn predictor(mut parameters: Vec<Parameter>, noticed: fn(f64, f64, f64) -> f64) -> Predictor {
    parameters.push(Parameter::linear(
        "p_speed",
        "how often final speed overrules a ricochet",
        0.19,
        [0.0, 1.0],
    ));
    let predictor = Predictor::new(parameters, move |stimuli, values| {
        let (salience, spread, p_speed) =
            (values["salience"], values.get(SPREAD).copied().unwrap_or(0.0), values["p_speed"]);
        let judge = |cues: Cues| {
            Prediction::new(logit(
                cues.p_a_heavier(noticed(cues.speed_ratio, salience, spread), p_speed),
            ))
        };
        Ok(stimuli.iter().map(|stimulus| Cues::of(stimulus).map(judge)).collect())
    });
    Predictor { smooth: false, ..predictor }
}

/// What the heuristics look at.
struct Cues {
    /// The greater final speed over the lesser: infinite if one object stops, and 1 if both do.
    speed_ratio: f64,
    /// The probability that a is heavier, going by final speed alone.
    by_speed: f64,
    /// The same by ricochet alone, if exactly one object reverses.
    by_ricochet: Option<f64>,
}

impl Cues {
    fn of(stimulus: &Stimulus) -> Result<Self, Declined> {
        let velocities: [f64; 4] = stimulus.velocities().ok_or(Declined::OCCLUDED)?.into();
        // At m_a/m_b = e with b at rest, a stops dead; rounding must not make that a ricochet.
        let zero = ROUNDING * velocities.iter().fold(0.0, |top: f64, x| top.max(x.abs()));
        let [u_a, u_b, v_a, v_b] = velocities.map(|x| if x.abs() <= zero { 0.0 } else { x });
        let (a_reverses, b_reverses) = (u_a * v_a < 0.0, u_b * v_b < 0.0);
        let (a, b) = (v_a.abs(), v_b.abs());
        let (speed_ratio, by_speed) =
            if a == b { (1.0, 0.5) } else { (a.max(b) / a.min(b), f64::from(b > a)) };
        Ok(Self {
            speed_ratio,
            by_speed,
            by_ricochet: (a_reverses != b_reverses).then(|| f64::from(b_reverses)),
        })
    }

    /// The answer, given the chance that the difference in final speeds is `noticed`.
    fn p_a_heavier(&self, noticed: f64, p_speed: f64) -> f64 {
        let (speed_decides, otherwise) = match self.by_ricochet {
            Some(by_ricochet) => (noticed * p_speed, by_ricochet),
            None => (noticed, 0.5),
        };
        otherwise + speed_decides * (self.by_speed - otherwise)
    }
}
