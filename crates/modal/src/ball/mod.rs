//! The ball in a box: a world that has the paper's modes, and a perceiver that reads them from images.

mod perceiver;
mod world;

pub use perceiver::Perceiver;
pub use world::{Frame, World};

/// The modes of equation 19.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// At rest on the floor.
    Rest,
    /// Rolling or sliding on the floor.
    Rolling,
    /// Moving through the air.
    Flight,
}

impl Motion {
    /// Every mode.
    pub const ALL: [Self; 3] = [Self::Rest, Self::Rolling, Self::Flight];
}

/// What is true of one frame, or is believed to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Label {
    /// The mode of motion.
    pub motion: Motion,
    /// Whether the ball hits the box before the next frame.
    pub collision: bool,
}
