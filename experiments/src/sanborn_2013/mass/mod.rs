//! "Judgments of Mass", with Appendices A to C.

pub mod bias;
pub mod curves;
pub mod final_speeds;
pub mod fits;
pub mod maximising;
pub mod occlusion_training;
pub mod panels;
pub mod people;
pub mod restitution;
pub mod robustness;
pub mod shrinkage;

use noisy_newton_inference::Beliefs;
use noisy_newton_observer::{Model, Task, Values};
use noisy_newton_study::Design;

use crate::designs;
use crate::error::Result;

/// One of the two replications of Todd & Warren (1982).
#[derive(Clone, Copy, PartialEq)]
pub struct Experiment(pub usize);

/// Both objects move in the first; b starts at rest in the second.
pub const EXPERIMENTS: [Experiment; 2] = [Experiment(1), Experiment(2)];

impl Experiment {
    pub fn name(self) -> String {
        format!("sanborn-2013/mass-{}", self.0)
    }

    pub fn design(self) -> Result<Design> {
        Ok(designs::load(&self.name())?)
    }
}

/// The paper's three models with their published parameters, each with its title.
pub fn models() -> Result<[(&'static str, Model); 3]> {
    let titled = |title, name| noisy_newton_models::parse(name).map(|model| (title, model));
    Ok([
        titled("Direct perception", "direct-perception")?,
        titled("Heuristic", "heuristic")?,
        titled("Noisy Newton", "noisy-newton")?,
    ])
}

/// Noisy Newton's beliefs at its published parameters.
pub fn published_beliefs() -> Result<Beliefs> {
    let model = noisy_newton_models::parse("noisy-newton")?.prepare(Task::Mass, &[], 0)?;
    let values = model.values();
    let values = Values::new(&model.parameters, &values);
    Ok(Beliefs::appendix_a(values["sigma"], values["k_v"], values["w"], values["e_max"])?)
}
