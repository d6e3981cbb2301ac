//! The contexts of Jepson, Richards & Knill (1996).

use noisy_newton_modal::{Context, ModalError};

macro_rules! built_in {
    ($($name:literal),* $(,)?) => {
        &[$((concat!("jepson-1996/", $name), include_str!(concat!("../contexts/jepson-1996/", $name, ".toml")))),*]
    };
}

/// Each built-in context's name and TOML text.
pub const BUILT_IN: &[(&str, &str)] = built_in![
    "ball",
    "ball-independent",
    "ball-level-view",
    "circularity",
    "collinearity",
    "collision",
    "cotermination",
    "gas",
    "parallelism",
    "point-x",
    "point-y",
    "point-z",
    "rectangularity",
    "rest",
    "rigid-motion",
    "ring",
    "skew-symmetry",
    "straightness"
];

/// The built-in context called `name`, or else the context in the file at that path.
pub fn load(name: &str) -> Result<Context, ModalError> {
    let text = crate::built_in_or_file(BUILT_IN, name).map_err(|problem| ModalError {
        file: name.into(),
        line: 1,
        problem,
    })?;
    Context::parse(name, &text)
}
