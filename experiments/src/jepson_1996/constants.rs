//! The leading terms of equations 3 and 8, for a gas with cT = 1.

use std::f64::consts::TAU;

use noisy_newton_observer::probability::{normal_cdf, normal_density};

use crate::error::Result;
use crate::findings::Findings;
use crate::part::Context;

pub fn run(_context: &Context, findings: &mut Findings) -> Result<()> {
    let epsilon: f64 = 0.01;
    // The distribution functions of the speed in three dimensions and in two.
    let at_rest = 2.0 * (normal_cdf(epsilon) - 0.5 - epsilon * normal_density(epsilon));
    let still = -(-epsilon * epsilon / 2.0).exp_m1();
    let factors = [
        ("equation-3", at_rest / (still - at_rest) / (epsilon / TAU.sqrt()), "4/3"),
        ("equation-8", at_rest / (1.0 - at_rest) / (epsilon.powi(3) / TAU.powf(1.5)), "4π/3"),
    ];
    for (name, factor, limit) in factors {
        let reason = format!(
            "The limit is {limit}: the printed term drops the volumes of the unit balls. Its order is right, and nothing rests on the constant."
        );
        findings.number(name, factor, 0.0).note("In closed form, at ε = 0.01.").if_differs(reason);
    }
    Ok(())
}
