//! An analysis in words.

use std::fmt;

use crate::{Analysis, Ratios};

fn choice(leaders: &[&str]) -> String {
    match leaders {
        [only] => only.to_string(),
        _ => format!("{} (the weights decide)", leaders.join(" or ")),
    }
}

impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(
            f,
            "{}: does the feature F = {} support the property P = {}?\n",
            self.question.name, self.question.feature, self.question.property
        )?;
        let width =
            self.modes.iter().map(|mode| mode.name.chars().count()).max().unwrap_or(0).max(4);
        let mut row = |name: &str, cells: [String; 7]| {
            writeln!(f, "  {name:width$}{}", cells.map(|cell| format!("{cell:>11}")).concat())
        };
        row(
            "mode",
            ["dimension", "P", "not P", "F, P", "F, not P", "mode | F", "state | F"]
                .map(String::from),
        )?;
        for mode in &self.modes {
            let orders = [
                mode.property[0],
                mode.property[1],
                mode.feature[0],
                mode.feature[1],
                self.category_order(mode),
                self.state_order(mode),
            ];
            row(
                &mode.name,
                std::array::from_fn(|cell| {
                    if cell == 0 {
                        mode.dimension.to_string()
                    } else {
                        orders[cell - 1].to_string()
                    }
                }),
            )?;
        }
        let Ratios { prior, likelihood, posterior } = self.ratios();
        writeln!(
            f,
            "\n  Each cell is the order of a probability. In each column, the largest dominates the sum."
        )?;
        writeln!(
            f,
            "  prior ratio {prior} × likelihood ratio {likelihood} = posterior ratio {posterior}"
        )?;
        writeln!(f, "  key feature: {}", if self.is_key_feature() { "yes" } else { "no" })?;
        writeln!(f, "  most probable category: {}", choice(&self.likeliest_categories()))?;
        writeln!(f, "  most probable state: in {}", choice(&self.likeliest_states()))?;
        writeln!(f, "  verdict: {}", self.verdict())
    }
}
