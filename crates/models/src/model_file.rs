//! A variant of a model, saved as TOML.

use serde::Deserialize;

use crate::VariantError;

/// The version of the model file format that this release reads.
const FORMAT: u32 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: u32,
    model: String,
    label: Option<String>,
    #[serde(default)]
    settings: toml::Table,
}

/// What a file says.
pub struct Variant {
    pub model: String,
    pub label: String,
    /// Each setting as it would be typed in brackets.
    pub settings: Vec<(String, String)>,
}

pub fn read(path: &str) -> Result<Variant, VariantError> {
    let complain = |problem: &dyn ToString| VariantError::File {
        path: path.into(),
        problem: problem.to_string(),
    };
    let text = std::fs::read_to_string(path).map_err(|error| complain(&error))?;
    let file: File = toml::from_str(&text).map_err(|error| complain(&error))?;
    if file.format != FORMAT {
        return Err(complain(&format!(
            "it has format {}, but this release reads format {FORMAT}",
            file.format
        )));
    }
    let stem = || std::path::Path::new(path).file_stem().unwrap_or_default().display().to_string();
    let typed = |(name, value): (String, toml::Value)| {
        (name, value.as_str().map_or_else(|| value.to_string(), Into::into))
    };
    Ok(Variant {
        model: file.model,
        label: file.label.unwrap_or_else(stem),
        settings: file.settings.into_iter().map(typed).collect(),
    })
}
