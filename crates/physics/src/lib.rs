//! Newtonian collisions in one dimension, reference frames, and a ball in a box.
//!
//! Equation numbers are those of Sanborn, Mansinghka & Griffiths (2013).

pub mod ball;
mod collision;
mod frame;

pub use collision::{Collision, Velocities, mass_share};
pub use frame::relative_to;
