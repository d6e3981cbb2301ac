//! The values and claims that the papers print, with their sources.
//!
//! Each paper has a file in `published/`. The statements are our paraphrases.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;

const FILES: [(&str, &str); 3] = [
    ("sanborn-2013", include_str!("../published/sanborn-2013.toml")),
    ("kubricht-2018", include_str!("../published/kubricht-2018.toml")),
    ("jepson-1996", include_str!("../published/jepson-1996.toml")),
];

/// One number or qualitative result of a paper.
#[derive(Clone, Debug, PartialEq)]
pub struct Published {
    /// `paper/part/name`, where the part is the analysis that tests it.
    pub id: String,
    /// The paper's authors and year.
    pub paper: String,
    /// The section, figure or equation that states it.
    pub location: String,
    /// What is claimed, or what the number is.
    pub statement: String,
    /// The number as printed; empty for a qualitative result.
    pub printed: String,
}

impl Published {
    /// The printed number, which follows any `=`.
    pub fn value(&self) -> Option<f64> {
        self.number_text().parse().ok()
    }

    /// Half a unit of the last printed digit: how far rounding may have moved the number.
    pub fn rounding(&self) -> f64 {
        let decimals = self.number_text().split_once('.').map_or(0, |(_, decimals)| decimals.len());
        0.5 / 10f64.powi(decimals as i32)
    }

    /// The degrees of freedom that are printed in brackets, as in `F(3, 57) = 133`.
    pub fn degrees_of_freedom(&self) -> Vec<f64> {
        let bracketed = self.printed.split(['(', ')']).nth(1).unwrap_or_default();
        bracketed.split(',').filter_map(|df| df.trim().parse().ok()).collect()
    }

    fn number_text(&self) -> &str {
        self.printed.rsplit('=').next().unwrap_or_default().trim().trim_end_matches('%')
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Paper {
    paper: String,
    section: Vec<Section>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Section {
    part: String,
    location: String,
    /// By name: the statement and, for a number, how it is printed.
    claims: IndexMap<String, Vec<String>>,
}

static ALL: LazyLock<Vec<Published>> = LazyLock::new(|| {
    let mut all = Vec::new();
    for (key, text) in FILES {
        let Paper { paper, section } =
            toml::from_str(text).expect("the tests read every embedded file");
        for Section { part, location, claims } in section {
            all.extend(claims.into_iter().map(|(name, fields)| {
                let [statement, printed] =
                    [0, 1].map(|field| fields.get(field).cloned().unwrap_or_default());
                Published {
                    id: format!("{key}/{part}/{name}"),
                    paper: paper.clone(),
                    location: location.clone(),
                    statement,
                    printed,
                }
            }));
        }
    }
    all
});

/// Every published result, in the order of the papers.
pub fn all() -> &'static [Published] {
    &ALL
}

/// The published result with this id.
pub fn find(id: &str) -> Option<&'static Published> {
    all().iter().find(|published| published.id == id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ids_are_unique_and_every_claim_is_stated() {
        for published in all() {
            assert!(std::ptr::eq(find(&published.id).unwrap(), published), "{}", published.id);
            assert!(!published.statement.is_empty(), "{}", published.id);
        }
    }

    #[test]
    fn precision_follows_the_printed_digits() {
        let f_ratio = find("sanborn-2013/mass-people/anova-restitution").unwrap();
        assert_eq!((f_ratio.value(), f_ratio.rounding()), (Some(16.0), 0.05));
        assert_eq!(f_ratio.degrees_of_freedom(), [2.0, 38.0]);
    }
}
