//! One independent piece of the reproduction.

use std::collections::BTreeMap;

use noisy_newton_observer::Task;
use noisy_newton_study::{Session, Trials};

use crate::error::Result;
use crate::findings::Findings;

/// What a part may depend on.
pub struct Context {
    pub seed: u64,
    /// The trials that the user supplied, by the name of their design.
    pub data: BTreeMap<&'static str, Trials>,
}

impl Context {
    pub fn session(&self, task: Task) -> Session<'static> {
        Session::silent(task, self.seed)
    }
}

#[derive(Clone, Copy)]
pub struct Part {
    /// `paper/name`. The ids of its claims start with it.
    pub id: &'static str,
    /// The names of the figures that it draws, within the paper.
    pub figures: &'static [&'static str],
    pub run: fn(&Context, &mut Findings) -> Result<()>,
}

impl Part {
    pub fn paper(&self) -> &'static str {
        self.id.split('/').next().unwrap_or_default()
    }

    pub fn figure_ids(&self) -> impl Iterator<Item = String> {
        self.figures.iter().map(|name| format!("{}/{name}", self.paper()))
    }

    /// Whether `id` names this part, its paper or one of its figures.
    pub fn answers_to(&self, id: &str) -> bool {
        id == self.id || id == self.paper() || self.figure_ids().any(|figure| figure == id)
    }

    pub fn owns_claim(&self, id: &str) -> bool {
        id.strip_prefix(self.id).is_some_and(|rest| rest.starts_with('/'))
    }
}
