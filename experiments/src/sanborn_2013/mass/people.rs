//! What the paper reports of its participants' mass judgments.

use super::Experiment;
use crate::error::Result;
use crate::findings::{Findings, published_value};
use crate::part::Context;

/// People's PSE at restitution `e` and its upper 95% bound, as printed.
pub fn published_pse(Experiment(number): Experiment, e: f64) -> Result<(f64, f64)> {
    let value =
        |kind: &str| published_value(&format!("sanborn-2013/mass-people/{kind}-{number}-e{e}"));
    Ok((value("pse")?, value("upper")?))
}

pub fn run(_context: &Context, findings: &mut Findings) -> Result<()> {
    findings.rest_need_raw_data("The participants' responses are not public.");
    Ok(())
}
