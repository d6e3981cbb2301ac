//! Reference frames.

/// A velocity as seen from a frame that itself moves with `frame_velocity`.
///
/// Masses and restitution are the same in every such frame, but speeds are not. So a judgment that
/// depends on the frame shows which one the observer uses (Kubricht & Lu, 2018).
pub fn relative_to(velocity: f64, frame_velocity: f64) -> f64 {
    velocity - frame_velocity
}
