//! What every model of collision judgments is: stimuli, trials, parameters and predictions.
//!
//! To add a model, implement [`Observer`] and run [`check`] on it. To use one, wrap it in a
//! [`Model`], which holds the user's settings.

mod check;
mod error;
mod frame;
mod model;
mod observer;
mod parameter;
pub mod probability;
mod random;
mod stimulus;

pub use check::check;
pub use error::ModelError;
pub use frame::InFrame;
pub use model::{LAPSE, Model, Prepared, split_outside_brackets};
pub use noisy_newton_physics as physics;
pub use observer::{
    Choice, Declined, Description, Observer, Outcome, Prediction, Predictor, Setup,
};
pub use parameter::{Parameter, Scale, Values};
pub use random::{Stream, stream};
pub use stimulus::{Masses, Occlusion, Scene, Stimulus, Task, merge_identical};
