//! "Impressions of Causality".

pub mod fits;
pub mod launches;
pub mod panels;
pub mod people;
pub mod predictions;
pub mod robustness;

/// The designs of the two experiments.
pub const EXPERIMENTS: [&str; 2] = ["sanborn-2013/causality-1", "sanborn-2013/causality-2"];

/// The instruction conditions of each experiment.
pub const CONDITIONS: [[&str; 2]; 2] =
    [["real-or-random", "physical-causality"], ["real-or-random", "pure-causality"]];

/// What a ledger row says if its result depends on the trials.
pub const OUR_TRIALS: &str =
    "The paper does not give its trials' distribution; ours is in the design file.";
