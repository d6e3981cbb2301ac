//! The designs of the published experiments.

use noisy_newton_study::{Design, StudyError};

/// Each built-in design's name and TOML text.
pub const BUILT_IN: [(&str, &str); 6] = [
    ("sanborn-2013/mass-1", include_str!("../designs/sanborn-2013/mass-1.toml")),
    ("sanborn-2013/mass-2", include_str!("../designs/sanborn-2013/mass-2.toml")),
    ("sanborn-2013/causality-1", include_str!("../designs/sanborn-2013/causality-1.toml")),
    ("sanborn-2013/causality-2", include_str!("../designs/sanborn-2013/causality-2.toml")),
    ("kubricht-2018/mass", include_str!("../designs/kubricht-2018/mass.toml")),
    ("kubricht-2018/causality", include_str!("../designs/kubricht-2018/causality.toml")),
];

/// The built-in design called `name`, or else the design in the file at that path.
pub fn load(name: &str) -> Result<Design, StudyError> {
    let text = crate::built_in_or_file(&BUILT_IN, name)
        .map_err(|problem| StudyError::Design { name: name.into(), problem })?;
    Design::parse(name, &text)
}
