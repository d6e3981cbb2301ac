//! Noisy Newton: Bayesian inference over Newtonian collisions.
//!
//! [`Beliefs`] is the generative model, and answers queries about a display. [`NoisyNewton`] turns
//! those answers into responses. Equation numbers are those of Sanborn, Mansinghka & Griffiths (2013).
//!
//! ```
//! use noisy_newton_inference::Beliefs;
//!
//! // Equal masses and a perfect bounce, yet the moving object looks heavier: the motor object bias.
//! let beliefs = Beliefs::appendix_a(2.0, 0.1, 0.15, 1.0)?;
//! let posterior = beliefs.posterior(&[3.18, 0.0, 0.0, 3.18].map(Some))?;
//! assert!(posterior.p_heavier() > 0.5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod beliefs;
mod causality;
mod cues;
mod decision;
mod estimates;
mod exemplar;
mod impressions;
mod judge;
mod noisy_newton;
mod parameters;
mod priors;
mod quadrature;
pub mod sampling;
mod written_prior;

pub use beliefs::{Beliefs, InitialVelocities, Posterior, Seen};
pub use exemplar::Exemplar;
pub use impressions::{IMPRESSIONS, Impressions};
pub use noisy_newton::NoisyNewton;
pub use quadrature::{Unresolved, VelocitySum};
