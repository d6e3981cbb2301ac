//! An axis: its label, range and ticks.

use plotters::coord::ranged1d::Ranged;
use plotters::coord::types::RangedCoordf64;
use serde::{Deserialize, Serialize};

/// One axis of a panel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    /// The quantity, with its unit.
    pub label: String,
    /// The values at its two ends.
    pub range: [f64; 2],
    /// Whether equal ratios are equally long.
    pub log: bool,
    /// Each tick's value and text.
    pub ticks: Vec<(f64, String)>,
}

/// A number as short as it can be, with a true minus sign.
fn tick_text(value: f64) -> String {
    let tidy = (value * 1e9).round() / 1e9 + 0.0;
    tidy.to_string().replace('-', "−")
}

impl Axis {
    /// A linear axis with round ticks.
    pub fn linear(label: impl Into<String>, lo: f64, hi: f64) -> Self {
        let ticks = if (hi - lo).is_normal() {
            RangedCoordf64::from(lo..hi).key_points(8)
        } else {
            Vec::new()
        };
        Self { label: label.into(), range: [lo, hi], log: false, ticks: Vec::new() }.ticks_at(ticks)
    }

    /// A logarithmic axis with a tick at each power of ten.
    pub fn log(label: impl Into<String>, lo: f64, hi: f64) -> Self {
        let powers = lo.log10().ceil().max(-300.0) as i32..=hi.log10().floor().min(300.0) as i32;
        let stride = powers.clone().count().div_ceil(7).max(1);
        let text = |power: i32| {
            if (-2..=3).contains(&power) {
                tick_text(10f64.powi(power))
            } else {
                format!("10{}", superscript(power))
            }
        };
        let ticks = powers.step_by(stride).map(|power| (10f64.powi(power), text(power))).collect();
        Self { label: label.into(), range: [lo, hi], log: true, ticks }
    }

    /// An axis for probabilities, with room for markers at 0 and 1.
    pub fn probability(label: impl Into<String>) -> Self {
        Self::linear(label, -0.03, 1.03).ticks_at([0.0, 0.25, 0.5, 0.75, 1.0])
    }

    /// Puts the ticks at these values.
    pub fn ticks_at(self, values: impl IntoIterator<Item = f64>) -> Self {
        self.ticks_named(values.into_iter().map(|value| (value, tick_text(value))))
    }

    /// Puts ticks with these texts at these values.
    pub fn ticks_named<S: Into<String>>(self, ticks: impl IntoIterator<Item = (f64, S)>) -> Self {
        Self {
            ticks: ticks.into_iter().map(|(value, text)| (value, text.into())).collect(),
            ..self
        }
    }

    /// How far along the axis `value` lies, from 0 to 1.
    pub(crate) fn fraction(&self, value: f64) -> f64 {
        let [lo, hi, value] =
            [self.range[0], self.range[1], value].map(|x| if self.log { x.ln() } else { x });
        (value - lo) / (hi - lo)
    }
}

fn superscript(power: i32) -> String {
    let raised = |c: char| {
        c.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or('⁻')
    };
    power.to_string().chars().map(raised).collect()
}
