//! What is done about a peak that presses against a limit.
//!
//! There the factors have a steep slope, the tilt, which a lattice would need a fine step to follow.
//! At the two limits that displays commonly press against, the tilt can be applied to the tables
//! instead. They then peak where the integrand does, and the step need not shrink.

use super::cut::Masses;
use super::weights::FADE_UNIT;
use crate::quadrature::peak::Peak;
use crate::quadrature::term::{Term, support};

/// A fade is not worth its own weights for less tilt than this per standard deviation.
const LEAST_FADING_TILT: f64 = 1.0;

pub struct Tilt {
    /// With equal masses, the part along v_a + v_b − u_a − u_b. That is zero, so nothing undoes it.
    along_equal_sums: [f64; 4],
    /// The part that presses δ against e_max Δ, per unit of δ, and that limit's normal.
    parting: f64,
    normal: [f64; 4],
    whole: [f64; 4],
}

impl Tilt {
    pub fn new(term: &Term, peak: &Peak, masses: Masses) -> Self {
        let whole = peak.tilt;
        let sums = if masses == Masses::Equal {
            (whole[2] + whole[3] - whole[0] - whole[1]) / 4.0
        } else {
            0.0
        };
        let limits = support(term.restitution);
        let (normal, variances) = ([limits.hi, -limits.hi, 1.0, -1.0], peak.variances);
        let spread = (0..4).map(|j| normal[j] * normal[j] * variances[j]).sum::<f64>().sqrt();
        // Near Δ = 0 a fade would itself be too steep for the integral over Δ.
        let clear =
            peak.velocities[0] - peak.velocities[1] > 5.0 * (variances[0] + variances[1]).sqrt();
        let fades = limits.width() > 0.0 && clear && peak.parting_tilt * spread > LEAST_FADING_TILT;
        Self {
            along_equal_sums: [-sums, -sums, sums, sums],
            parting: if fades { peak.parting_tilt } else { 0.0 },
            normal,
            whole,
        }
    }

    /// Each factor's tilt, as a part to apply to its table and a part that remains.
    fn split(&self, parting: f64) -> [[f64; 2]; 4] {
        let applied = |j: usize| self.along_equal_sums[j] + parting * self.normal[j];
        std::array::from_fn(|j| [applied(j), self.whole[j] - applied(j)])
    }

    /// The tilt that a lattice must still follow.
    pub fn remaining(&self) -> [f64; 4] {
        self.split(self.parting).map(|[_, remaining]| remaining)
    }

    /// The fade on a lattice with this step, and each factor's applied and remaining tilt.
    pub fn on_lattice(&self, step: f64) -> (u32, [[f64; 2]; 4]) {
        let fade = (self.parting * step / FADE_UNIT).floor();
        (fade as u32, self.split(fade * FADE_UNIT / step))
    }
}
