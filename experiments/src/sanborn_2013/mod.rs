//! Sanborn, Mansinghka & Griffiths (2013): "Reconciling intuitive physics and Newtonian mechanics
//! for colliding objects".

mod causality;
mod diagrams;
mod discussion;
mod future;
mod learning;
pub mod mass;
mod parameter_sets;

use crate::part::Part;

pub const PARTS: &[Part] = &[
    Part {
        id: "sanborn-2013/diagrams",
        figures: &["figure-01a", "figure-01b", "figure-02", "figure-10"],
        run: diagrams::run,
    },
    Part { id: "sanborn-2013/restitution", figures: &["figure-03"], run: mass::restitution::run },
    Part { id: "sanborn-2013/bias", figures: &["figure-05", "figure-07"], run: mass::bias::run },
    Part {
        id: "sanborn-2013/shrinkage",
        figures: &["figure-04", "figure-06"],
        run: mass::shrinkage::run,
    },
    Part {
        id: "sanborn-2013/occlusion-training",
        figures: &["figure-08"],
        run: mass::occlusion_training::run,
    },
    Part { id: "sanborn-2013/final-speeds", figures: &["figure-14"], run: mass::final_speeds::run },
    Part { id: "sanborn-2013/maximising", figures: &[], run: mass::maximising::run },
    Part { id: "sanborn-2013/mass-robustness", figures: &[], run: mass::robustness::run },
    Part { id: "sanborn-2013/mass-people", figures: &[], run: mass::people::run },
    Part { id: "sanborn-2013/mass-fits", figures: &[], run: mass::fits::run },
    Part {
        id: "sanborn-2013/causality",
        figures: &["figure-09", "figure-11", "figure-12"],
        run: causality::predictions::run,
    },
    Part { id: "sanborn-2013/causality-robustness", figures: &[], run: causality::robustness::run },
    Part { id: "sanborn-2013/causality-people", figures: &[], run: causality::people::run },
    Part { id: "sanborn-2013/causality-fits", figures: &[], run: causality::fits::run },
    Part { id: "sanborn-2013/learning", figures: &["figure-13", "memories"], run: learning::run },
    Part {
        id: "sanborn-2013/future",
        figures: &["single-occlusion", "training-course"],
        run: future::run,
    },
    Part { id: "sanborn-2013/discussion", figures: &["discussion"], run: discussion::run },
];
