//! A head-on collision of two point masses, and what its velocities reveal about it.

/// What determines a collision. Object a starts on the left, and rightward is positive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Collision {
    /// Velocity of a before contact.
    pub u_a: f64,
    /// Velocity of b before contact.
    pub u_b: f64,
    /// μ = m_a / (m_a + m_b). Masses matter only through it; see [`mass_share`].
    pub mass_share: f64,
    /// The coefficient of restitution e: 1 conserves kinetic energy, 0 leaves the objects together.
    pub restitution: f64,
}

/// The share μ of the total mass that is a's, given m_a / m_b.
pub fn mass_share(mass_ratio: f64) -> f64 {
    mass_ratio / (1.0 + mass_ratio)
}

impl Collision {
    /// Equations 1 and 2, divided through by m_a + m_b.
    pub fn velocities(&self) -> Velocities {
        let Self { u_a, u_b, mass_share, restitution } = *self;
        let exchanged = (1.0 + restitution) * (u_a - u_b);
        Velocities {
            u_a,
            u_b,
            v_a: u_a - (1.0 - mass_share) * exchanged,
            v_b: u_b + mass_share * exchanged,
        }
    }
}

/// The four velocities of a display, whether or not a collision could produce them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Velocities {
    /// Velocity of a before contact.
    pub u_a: f64,
    /// Velocity of b before contact.
    pub u_b: f64,
    /// Velocity of a after contact.
    pub v_a: f64,
    /// Velocity of b after contact.
    pub v_b: f64,
}

impl Velocities {
    /// The names of the velocities, in the order of every array of four.
    pub const NAMES: [&str; 4] = ["u_a", "u_b", "v_a", "v_b"];

    /// Δ = u_a − u_b, positive when the objects approach.
    pub fn closing_speed(&self) -> f64 {
        self.u_a - self.u_b
    }

    /// δ = v_b − v_a, positive when the objects part.
    pub fn parting_speed(&self) -> f64 {
        self.v_b - self.v_a
    }

    /// Equation 3: m_a / m_b, or `None` if no two positive masses conserve momentum.
    pub fn mass_ratio(&self) -> Option<f64> {
        let ratio = (self.u_b - self.v_b) / (self.v_a - self.u_a);
        (ratio.is_finite() && ratio > 0.0).then_some(ratio)
    }

    /// e = δ / Δ, or `None` if the objects do not approach.
    pub fn restitution(&self) -> Option<f64> {
        (self.closing_speed() > 0.0).then(|| self.parting_speed() / self.closing_speed())
    }

    /// Distance from the boundary of equation 5, (v_a + v_b) − (u_a + u_b).
    /// In a collision it is positive exactly when a is heavier.
    pub fn heavier_margin(&self) -> f64 {
        (self.v_a + self.v_b) - (self.u_a + self.u_b)
    }

    /// The same display in a mirror, with the objects renamed so that a is still on the left.
    pub fn mirrored(&self) -> Self {
        Self { u_a: -self.u_b, u_b: -self.u_a, v_a: -self.v_b, v_b: -self.v_a }
    }
}

impl From<[f64; 4]> for Velocities {
    fn from([u_a, u_b, v_a, v_b]: [f64; 4]) -> Self {
        Self { u_a, u_b, v_a, v_b }
    }
}

impl From<Velocities> for [f64; 4] {
    fn from(Velocities { u_a, u_b, v_a, v_b }: Velocities) -> Self {
        [u_a, u_b, v_a, v_b]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cases() -> impl Iterator<Item = (f64, f64, Velocities)> {
        [0.2, 0.8, 1.0, 3.0].into_iter().flat_map(|ratio| {
            [0.0, 0.4, 1.0].map(|restitution| {
                let mass_share = mass_share(ratio);
                let collision = Collision { u_a: 3.0, u_b: -1.5, mass_share, restitution };
                (ratio, restitution, collision.velocities())
            })
        })
    }

    #[test]
    fn momentum_is_conserved_and_energy_only_when_elastic() {
        for (ratio, e, v) in cases() {
            assert!((ratio * (v.u_a - v.v_a) + v.u_b - v.v_b).abs() < 1e-12);
            let lost = ratio * (v.u_a.powi(2) - v.v_a.powi(2)) + v.u_b.powi(2) - v.v_b.powi(2);
            let carnot = mass_share(ratio) * (1.0 - e * e) * v.closing_speed().powi(2);
            assert!((lost - carnot).abs() < 1e-12);
        }
    }

    #[test]
    fn velocities_reveal_the_masses_and_restitution() {
        for (ratio, e, v) in cases() {
            assert!((v.mass_ratio().unwrap() - ratio).abs() < 1e-12);
            assert!((v.restitution().unwrap() - e).abs() < 1e-12);
            assert_eq!(v.heavier_margin() > 1e-12, ratio > 1.0);
            assert!((v.mirrored().mass_ratio().unwrap() * ratio - 1.0).abs() < 1e-12);
        }
    }

    #[test]
    fn impossible_displays_have_no_mass_ratio() {
        assert_eq!(Velocities::from([2.0, 0.0, 3.0, 4.0]).mass_ratio(), None);
        assert_eq!(Velocities::from([2.0, 0.0, 2.0, 4.0]).mass_ratio(), None);
        assert_eq!(Velocities::from([0.0, 1.0, 0.0, 1.0]).restitution(), None);
    }
}
