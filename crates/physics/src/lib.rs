//! Newtonian collisions in one dimension.
//!
//! Equation numbers are those of Sanborn, Mansinghka & Griffiths (2013).

mod collision;

pub use collision::{Collision, Velocities, mass_share};
