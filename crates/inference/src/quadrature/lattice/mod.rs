//! The fast rule: all four velocities on one lattice, so that each factor is tabulated only once.
//!
//! With lattice step h, write u_b = jh, Δ = u_a − u_b = ih, v_a = kh and δ = v_b − v_a = mh. Given
//! i, j and m, μ runs from 0 to 1 as k runs from j − m to j + i, and is ½ midway. So if μ is
//! uniform, its integral is a difference of running sums over k, and three dimensions remain.
//! The step shrinks until two lattices agree, unless the first is known to suffice.

mod cut;
mod first_step;
mod real;
mod stencil;
mod sum;
mod table;
mod tilt;
mod weights;

use std::cell::RefCell;

use noisy_newton_perception::{Interval, Shape};

use self::cut::Masses;
use self::first_step::FirstStep;
use self::stencil::TAPS;
use self::sum::{Lattice, Scratch};
use self::table::Table;
use self::tilt::Tilt;
use self::weights::Kernel;
use super::peak::Peak;
use super::term::{Factor, Term, support};
use crate::Posterior;

/// Each lattice's step relative to the one before.
const REFINEMENT: f64 = 0.77;
/// The first lattice leaves out what is this far below the peak in log density.
const FIRST_SLACK: f64 = 11.0;
/// Each lattice reaches this much further, so that agreement vouches for the windows too.
const SLACK_GROWTH: f64 = 1.25;
/// How closely two lattices must agree in P(m_a > m_b). The finer one's error is several times less.
const P_TOLERANCE: f64 = 1e-4;
/// How closely two lattices must agree in log evidence.
const EVIDENCE_TOLERANCE: f64 = 4e-4;

/// Single precision serves if the peak is no further than this below the product of the tables' tops.
const SINGLE_PRECISION_DEPTH: f64 = 3.0;

thread_local! {
    /// Reused between displays, because allocating would take as long as integrating.
    static BUFFERS: RefCell<([Table; 4], Scratch<f32>, Scratch<f64>)> = RefCell::default();
}

/// The integral, or `None` if the term lacks the structure or would need too fine a lattice.
pub fn integrate(term: &Term, peak: &Peak) -> Option<Posterior> {
    let masses = exploitable(term)?;
    let tilt = Tilt::new(term, peak, masses);
    let FirstStep { mut step, suffices } = FirstStep::new(term, peak, tilt.remaining());
    let mut slack = FIRST_SLACK + peak.prior_drop;
    // With a corner in a prior, errors fall more slowly, so one agreement vouches for less.
    let (mut agreements, needed) = (0, if term.has_gaussian_priors() { 1 } else { 2 });
    let mut coarser: Option<Posterior> = None;
    for _ in 0..16 {
        let posterior = on_lattice(term, peak, masses, &tilt, step, slack)?;
        agreements = if coarser.is_some_and(|coarser| agree(coarser, posterior)) {
            agreements + 1
        } else {
            0
        };
        if suffices || agreements == needed {
            return Some(posterior);
        }
        coarser = Some(posterior);
        step *= REFINEMENT;
        slack += SLACK_GROWTH;
    }
    None
}

fn exploitable(term: &Term) -> Option<Masses> {
    // Zero is always a node, so an atom there is a table with one value.
    let smooth = |factor: &Factor| {
        factor.atom() == Some(0.0) || {
            factor.density().is_some_and(|d| matches!(d.shape(), Shape::Smooth | Shape::Gaussian))
        }
    };
    if !(term.factors[..2].iter().all(smooth) && term.mass_share.is_flat()) {
        return None;
    }
    match support(term.mass_share) {
        Interval { lo: 0.0, hi: 1.0 } => Some(Masses::Uniform),
        Interval { lo: 0.5, hi: 0.5 } => Some(Masses::Equal),
        _ => None,
    }
}

fn agree(coarse: Posterior, fine: Posterior) -> bool {
    (coarse.log_evidence() - fine.log_evidence()).abs() < EVIDENCE_TOLERANCE
        && (coarse.p_heavier() - fine.p_heavier()).abs() < P_TOLERANCE
}

fn on_lattice(
    term: &Term,
    peak: &Peak,
    masses: Masses,
    tilt: &Tilt,
    step: f64,
    slack: f64,
) -> Option<Posterior> {
    let windows = term.windows(peak.drop + slack, TAPS as f64 * step);
    let ([u_a, u_b, v_a, v_b], (fade, tilts)) = (peak.velocities, tilt.on_lattice(step));
    BUFFERS.with_borrow_mut(|(tables, single, double)| {
        // No possible collision has a negative tilt, so the tilted factors bound the integrand.
        // They peak where it does, even in a far tail, and so give much tighter windows.
        let mut bound = 0.0;
        for (j, table) in tables.iter_mut().enumerate() {
            bound += table.fill_logs(&term.factors[j], windows[j], step, tilts[j])?;
        }
        let reach = (bound - peak.log_value).max(0.0) + slack;
        let mut log_scale = 0.0;
        for table in tables.iter_mut() {
            log_scale += table.finish(reach)?;
        }
        let lattice = Lattice {
            tables,
            kernel: Kernel { restitution: term.restitution.clone(), masses, fade },
            reach,
            sum_from_right: v_a + v_b < u_a + u_b,
        };
        let shallow = log_scale - peak.log_value < SINGLE_PRECISION_DEPTH;
        let [lighter, heavier] = if shallow { lattice.sum(single) } else { lattice.sum(double) }?;
        // Stencils have negative weights, so an answer that is all but impossible can sum below zero.
        let log = |sum: f64| (sum.max(0.0) * step * step).ln() + log_scale;
        Some(Posterior { log_heavier: log(heavier), log_lighter: log(lighter) })
    })
}
