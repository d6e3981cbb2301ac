//! A ball in the unit box, and a camera (Jepson, Richards & Knill, 1996, sections 4 and 5).
//!
//! The third coordinate points up, and the floor is at zero.

/// A position or velocity.
pub type Vector = [f64; 3];

fn dot(a: Vector, b: Vector) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

/// The ball at one time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ball {
    /// Its centre.
    pub position: Vector,
    /// Its velocity.
    pub velocity: Vector,
}

impl Ball {
    /// Its speed.
    pub fn speed(&self) -> f64 {
        dot(self.velocity, self.velocity).sqrt()
    }

    /// Equation 21: the ball after `time` at constant velocity.
    pub fn drifted(&self, time: f64) -> Self {
        Self {
            position: std::array::from_fn(|axis| self.position[axis] + time * self.velocity[axis]),
            ..*self
        }
    }

    /// The time at which its line first crosses a side of the box, and that side's outward normal.
    pub fn next_impact(&self) -> Option<(f64, Vector)> {
        let impact = |axis: usize| {
            let outward = self.velocity[axis] > 0.0;
            let normal =
                std::array::from_fn(
                    |other| if other == axis { self.velocity[axis].signum() } else { 0.0 },
                );
            (((f64::from(outward) - self.position[axis]) / self.velocity[axis]).max(0.0), normal)
        };
        (0..3)
            .filter(|&axis| self.velocity[axis] != 0.0)
            .map(impact)
            .min_by(|a, b| a.0.total_cmp(&b.0))
    }

    /// Equation 27: the ball leaving a side with the velocity `scatter` × its speed, for a `scatter`
    /// in the unit ball. One that would point out of the box is reflected back in.
    pub fn scattered(&self, normal: Vector, scatter: Vector) -> Self {
        let outward = dot(scatter, normal).max(0.0);
        Self {
            velocity: std::array::from_fn(|axis| {
                self.speed() * (scatter[axis] - 2.0 * outward * normal[axis])
            }),
            ..*self
        }
    }
}

/// An orthographic camera with no roll.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// How far it is turned about the vertical, in radians.
    pub azimuth: f64,
    /// How far it looks down, in radians.
    pub elevation: f64,
}

impl Camera {
    /// The image of a position or velocity: rightward, and upward.
    pub fn project(&self, vector: Vector) -> [f64; 2] {
        let ((sin, cos), (down, level)) = (self.azimuth.sin_cos(), self.elevation.sin_cos());
        [dot(vector, [cos, sin, 0.0]), dot(vector, [-sin * down, cos * down, level])]
    }

    /// The point of the floor's plane that has this image.
    pub fn on_floor(&self, [right, up]: [f64; 2]) -> [f64; 2] {
        let ((sin, cos), depth) = (self.azimuth.sin_cos(), up / self.elevation.sin());
        [cos * right - sin * depth, sin * right + cos * depth]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ball_meets_the_nearest_side_and_leaves_it_no_faster() {
        let ball = Ball { position: [0.5, 0.5, 0.25], velocity: [1.0, 0.0, -1.0] };
        assert_eq!(ball.next_impact(), Some((0.25, [0.0, 0.0, -1.0])));
        let after = ball.drifted(0.25).scattered([0.0, 0.0, -1.0], [0.0, 0.6, -0.8]);
        assert!(
            after.position == [0.75, 0.5, 0.0]
                && after.velocity[2] > 0.0
                && (after.speed() - ball.speed()).abs() < 1e-12
        );
    }

    #[test]
    fn the_floor_is_recovered_from_its_image() {
        let camera = Camera { azimuth: 0.4, elevation: 0.5 };
        let [x, y] = camera.on_floor(camera.project([0.3, 0.8, 0.0]));
        assert!((x - 0.3).abs() < 1e-12 && (y - 0.8).abs() < 1e-12);
    }
}
