//! Modes, orders in ε and key features (Jepson, Richards & Knill, 1996).
//!
//! A [`Context`] is a prior that mixes modes: sets of lower dimension with positive weight. As the
//! resolution ε shrinks, each probability behaves as a power of ε. [`Context::analyse`] finds those
//! powers exactly, from ranks and feasibility, and [`Context::measure`] checks them by sampling.
//!
//! ```
//! use noisy_newton_modal::{Context, Verdict};
//!
//! let context = Context::parse("two sticks", r#"
//!     format = 1
//!     title = "Do two sticks that meet in the image meet in the world?"
//!     variables = { x = [-1, 1], y = [-1, 1], z = [-1, 1] }
//!     mode = [{ name = "joined", holds = ["x = 0", "y = 0", "z = 0"] }, { name = "apart" }]
//!     feature.meet.holds = ["x = 0", "y = 0"]
//!     property.joined.holds = ["x = 0", "y = 0", "z = 0"]
//! "#)?;
//! let analysis = context.analyse(&context.questions()[0], 1)?;
//! assert!(analysis.is_key_feature() && analysis.verdict() == Verdict::Reliable);
//! # Ok::<(), noisy_newton_modal::ModalError>(())
//! ```

mod analysis;
pub mod ball;
mod context;
mod derivation;
mod expression;
mod file;
mod geometry;
mod measurement;
mod order;
mod parser;

pub use analysis::{Analysis, ModeOrders, Ratios, Verdict};
pub use context::{Context, Question};
pub use measurement::{Measurement, presence_after_examples};
pub use order::Order;

/// A context cannot be read, or has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}, line {line}: {problem}")]
pub struct ModalError {
    /// The context's file.
    pub file: String,
    /// The line at fault, counting from 1.
    pub line: usize,
    /// What is wrong.
    pub problem: String,
}
