//! Bayesian models of how people judge colliding objects.
//!
//! This crate gathers the layers under one name, and holds the command, [`run`].
//!
//! ```
//! use noisy_newton::observer::Task;
//! use noisy_newton::study::{Contest, Reading, Session, Trials, compare, simulate};
//! use noisy_newton::{experiments::designs, models};
//!
//! let session = Session::silent(Task::Mass, 1);
//! let design = designs::load("sanborn-2013/mass-2")?;
//! let simulated = simulate(&design, &models::parse("heuristic")?, 3, session)?;
//!
//! let contest = Contest { rivals: models::parse_list("direct-perception,heuristic")?, ..Contest::default() };
//! let mut trials = Trials::new(simulated, Reading::default(), session)?;
//! let ranking = compare(&mut trials, &contest, session)?.ranking();
//! assert_eq!(ranking.require("model")?.cells[0].to_string(), "heuristic");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cli;

pub use cli::{Host, analyse, likelihood, run};
pub use noisy_newton_experiments as experiments;
pub use noisy_newton_files as files;
pub use noisy_newton_fit as fit;
pub use noisy_newton_inference as inference;
pub use noisy_newton_modal as modal;
pub use noisy_newton_models as models;
pub use noisy_newton_observer as observer;
pub use noisy_newton_observer::physics;
pub use noisy_newton_perception as perception;
pub use noisy_newton_study as study;
pub use noisy_newton_tables as tables;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/extending.md")]
struct Guide;
