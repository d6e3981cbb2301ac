//! Trajectories from the prior of equations 19 to 28, with its canonical distributions.

use noisy_newton_observer::Stream;
use noisy_newton_observer::physics::ball::{Ball, Camera};
use rand::RngExt;
use rand_distr::{StandardNormal, UnitBall, UnitDisc};

use super::{Label, Motion};

/// A ball that meets the floor more slowly than this share of the top speed stays on it, and one
/// that rolls more slowly than that stops. The paper leaves such changes of mode open.
const SETTLING: f64 = 0.05;

/// The box, and how it is seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct World {
    /// The top speed at the start: v_max of equation 25, in box sides per second.
    pub top_speed: f64,
    /// The downward acceleration. It changes the velocity little in one frame (section 5.1).
    pub gravity: f64,
    /// The time between frames.
    pub frame_time: f64,
    /// The view.
    pub camera: Camera,
    /// The standard deviation of each image coordinate.
    pub noise: f64,
}

impl Default for World {
    fn default() -> Self {
        Self {
            top_speed: 2.0,
            gravity: 1.5,
            frame_time: 0.01,
            camera: Camera { azimuth: 0.4, elevation: 0.5 },
            noise: 2e-4,
        }
    }
}

/// One frame of a trajectory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    /// The ball itself.
    pub ball: Ball,
    /// What is true of it.
    pub label: Label,
    /// Its noisy image.
    pub image: [f64; 2],
}

impl World {
    /// So many frames of a ball that starts in the mode `motion`.
    pub fn trajectory(&self, mut motion: Motion, frames: usize, rng: &mut Stream) -> Vec<Frame> {
        let ([x, y, z], [along, across]): ([f64; 3], [f64; 2]) =
            (rng.random(), rng.sample(UnitDisc));
        let (position, velocity) = match motion {
            Motion::Rest => ([x, y, 0.0], [0.0; 3]),
            Motion::Rolling => ([x, y, 0.0], [along, across, 0.0]),
            Motion::Flight => ([x, y, z], rng.sample(UnitBall)),
        };
        let mut ball = Ball { position, velocity: velocity.map(|share| self.top_speed * share) };
        let frame = |_| {
            let image = self
                .camera
                .project(ball.position)
                .map(|x| x + self.noise * rng.sample::<f64, _>(StandardNormal));
            let (before, during) = (ball, motion);
            let collision = self.advance(&mut ball, &mut motion, rng);
            Frame { ball: before, label: Label { motion: during, collision }, image }
        };
        (0..frames).map(frame).collect()
    }

    /// Equations 22 to 24, for one frame. Returns whether there was a collision.
    fn advance(&self, ball: &mut Ball, motion: &mut Motion, rng: &mut Stream) -> bool {
        if *motion == Motion::Flight {
            ball.velocity[2] -= self.gravity * self.frame_time;
        }
        let (mut left, mut collided) = (self.frame_time, false);
        while let Some((time, normal)) = ball.next_impact().filter(|(time, _)| *time < left) {
            *ball = ball.drifted(time).scattered(normal, rng.sample(UnitBall));
            (left, collided) = (left - time, true);
            let slow = SETTLING * self.top_speed;
            if *motion == Motion::Rolling || (normal[2] < 0.0 && ball.velocity[2] < slow) {
                (ball.position[2], ball.velocity[2]) = (0.0, 0.0);
                *motion = if ball.speed() < slow { Motion::Rest } else { Motion::Rolling };
            }
            if *motion == Motion::Rest {
                ball.velocity = [0.0; 3];
            }
        }
        *ball = ball.drifted(left);
        collided
    }
}
