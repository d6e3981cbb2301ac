//! Labels an image trajectory with modes and collisions, knowing the world but not the ball.
//!
//! The trajectory is cut into stretches of one mode each. A stretch's evidence is its fit times the
//! prior probability of the fitted state to within the noise. Rest has two free numbers in the image
//! and motion four, so a still image favours rest by ε²; but only over the floor, since no mode is at
//! rest in the air (equation 18). Dynamic programming finds the most probable cuts, and every cut is
//! a collision, because nothing else changes a velocity (section 5.4).

use std::f64::consts::{PI, TAU};

use super::{Label, Motion, World};

/// The prior probability of a collision in one frame.
const COLLISION_RATE: f64 = 0.02;
/// How far beyond the floor's edge, in standard deviations of the noise, an image may seem to be.
const MARGIN: f64 = 12.0;

/// Someone who knows the camera, gravity and the noise.
#[derive(Clone, Copy, Debug)]
pub struct Perceiver(pub World);

/// Sums over a stretch, from which straight lines are fitted. Time counts frames.
#[derive(Clone, Copy, Default)]
struct Sums {
    count: f64,
    /// For each image coordinate y: Σy, Σty and Σy².
    moments: [[f64; 3]; 2],
}

impl Sums {
    fn add(&mut self, point: [f64; 2]) {
        for (moments, y) in self.moments.iter_mut().zip(point) {
            *moments = [moments[0] + y, moments[1] + self.count * y, moments[2] + y * y];
        }
        self.count += 1.0;
    }

    /// Σ(t − mean t)².
    fn spread(&self) -> f64 {
        self.count * (self.count * self.count - 1.0) / 12.0
    }

    /// The squared residuals about the best point or, if `moving`, the best line.
    fn residuals(&self, moving: bool) -> f64 {
        let about = |[sum, timed, squares]: [f64; 3]| {
            let trend = if moving && self.count > 1.0 {
                (timed - sum * (self.count - 1.0) / 2.0).powi(2) / self.spread()
            } else {
                0.0
            };
            squares - sum * sum / self.count - trend
        };
        self.moments.into_iter().map(about).sum()
    }
}

impl Perceiver {
    /// The log evidence of a stretch, less what all ways of cutting have in common.
    fn log_evidence(&self, sums: &Sums, moving: bool) -> f64 {
        let World { noise, top_speed, frame_time, .. } = self.0;
        let resolved = |information: f64| TAU * noise * noise / information;
        let velocity = if moving {
            (resolved(sums.spread()) / (PI * (top_speed * frame_time).powi(2))).min(1.0)
        } else {
            1.0
        };
        (resolved(sums.count) * velocity * COLLISION_RATE).ln()
            - sums.residuals(moving) / (2.0 * noise * noise)
    }

    /// The most probable label of each frame.
    pub fn label(&self, images: &[[f64; 2]]) -> Vec<Label> {
        let World { camera, gravity, frame_time, noise, .. } = self.0;
        let fall = camera.project([0.0, 0.0, -gravity * frame_time * frame_time / 2.0]);
        // For each number of frames: the best log evidence, and the start and mode of the last stretch.
        let mut best = vec![(f64::NEG_INFINITY, 0, Motion::Flight); images.len() + 1];
        best[0].0 = 0.0;
        for start in 0..images.len() {
            let (mut level, mut falling, mut over_floor) = (Sums::default(), Sums::default(), true);
            for (end, image) in (start + 1..).zip(&images[start..]) {
                let moved = [0, 1].map(|axis| image[axis] - images[start][axis]);
                falling
                    .add([0, 1].map(|axis| moved[axis] - fall[axis] * level.count * level.count));
                level.add(moved);
                over_floor &=
                    camera.on_floor(*image).iter().all(|x| (x - 0.5).abs() < 0.5 + MARGIN * noise);
                let readings = [
                    (Motion::Rest, &level, false),
                    (Motion::Rolling, &level, true),
                    (Motion::Flight, &falling, true),
                ];
                let mut alive = false;
                for (motion, sums, moving) in readings
                    .into_iter()
                    .filter(|(motion, ..)| over_floor || *motion == Motion::Flight)
                {
                    let total = best[start].0 + self.log_evidence(sums, moving);
                    alive |= sums.residuals(moving) < (10.0 * sums.count + 100.0) * noise * noise;
                    if total > best[end].0 {
                        best[end] = (total, start, motion);
                    }
                }
                if !alive {
                    break;
                }
            }
        }
        let mut labels = Vec::with_capacity(images.len());
        while labels.len() < images.len() {
            let end = images.len() - labels.len();
            let (_, start, motion) = best[end];
            labels.extend(
                (start..end).rev().map(|frame| Label {
                    motion,
                    collision: frame + 1 == end && end < images.len(),
                }),
            );
        }
        labels.reverse();
        labels
    }
}
