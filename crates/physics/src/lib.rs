//! Newtonian collisions in one dimension.
//!
//! Equation numbers are those of Sanborn, Mansinghka & Griffiths (2013).

mod collision;
mod frame;

pub use collision::{Collision, Velocities, mass_share};
pub use frame::relative_to;
