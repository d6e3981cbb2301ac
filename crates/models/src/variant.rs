//! Models by name, with settings: `LABEL=NAME[SETTING=VALUE,PARAMETER=LO:HI]`.

use noisy_newton_observer::{Model, split_outside_brackets};

use crate::model_file;

/// Text that names no model.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum VariantError {
    #[error("there is no model named '{name}'; the models are {}", known.join(", "))]
    UnknownModel { name: String, known: Vec<String> },
    #[error(
        "cannot read '{0}' as a model; write NAME, or LABEL=NAME[SETTING=VALUE,PARAMETER=LO:HI]"
    )]
    Syntax(String),
    #[error("two models are labelled '{0}'; tell them apart with LABEL=NAME[...]")]
    RepeatedLabel(String),
    #[error("{path}: {problem}")]
    File { path: String, problem: String },
}

/// The model that `text` describes. Without a label, the text itself is the label. A name that
/// ends in `.toml` is a model file.
///
/// ```
/// let model = noisy_newton_models::parse("sharp=noisy-newton[rule=maximising,k_v=0.02:0.1]")?;
/// assert_eq!(model.label, "sharp");
/// # Ok::<(), noisy_newton_models::VariantError>(())
/// ```
pub fn parse(text: &str) -> Result<Model, VariantError> {
    parse_among(text, &crate::all())
}

fn parse_among(text: &str, known: &[Model]) -> Result<Model, VariantError> {
    let text = text.trim();
    let (head, typed) =
        Model::settings_in(text).ok_or_else(|| VariantError::Syntax(text.into()))?;
    let (mut label, mut name) = head.split_once('=').unwrap_or((text, head));
    let file = name.trim().ends_with(".toml").then(|| model_file::read(name.trim())).transpose()?;
    if let Some(file) = &file {
        name = &file.model;
        if label == head {
            label = &file.label;
        }
    }
    let mut model =
        known.iter().find(|model| model.label == name.trim()).cloned().ok_or_else(|| {
            let known = known.iter().map(|model| model.label.clone()).collect();
            VariantError::UnknownModel { name: name.into(), known }
        })?;
    let saved =
        file.iter().flat_map(|file| &file.settings).map(|(name, value)| (&**name, &**value));
    for (name, value) in saved.chain(typed) {
        let bounds = value
            .split_once(':')
            .and_then(|(lo, hi)| lo.trim().parse().ok().zip(hi.trim().parse().ok()));
        model = match bounds {
            Some((lo, hi)) => model.with_bounds(name, lo, hi),
            None => model.with(name, value),
        };
    }
    Ok(model.labelled(label.trim()))
}

/// The models in a list separated by commas.
pub fn parse_list(text: &str) -> Result<Vec<Model>, VariantError> {
    parse_list_with(text, &[])
}

/// The same, where the caller's `own` models can be named too.
pub fn parse_list_with(text: &str, own: &[Model]) -> Result<Vec<Model>, VariantError> {
    let (known, mut models) = ([own, &crate::all()].concat(), Vec::<Model>::new());
    for model in split_outside_brackets(text).map(|text| parse_among(text, &known)) {
        let model = model?;
        if models.iter().any(|earlier| earlier.label == model.label) {
            return Err(VariantError::RepeatedLabel(model.label));
        }
        models.push(model);
    }
    if models.is_empty() { Err(VariantError::Syntax(text.into())) } else { Ok(models) }
}

#[cfg(test)]
mod tests {
    use noisy_newton_observer::Task;

    use super::*;

    #[test]
    fn a_variant_survives_being_written_and_read() {
        let models = parse_list("heuristic, wide=noisy-newton[sigma=8, e_max=0.4:1]").unwrap();
        assert_eq!(models[1].to_string(), "noisy-newton[e_max=0.4:1,sigma=8]");
        let prepared = parse(&models[1].to_string()).unwrap().prepare(Task::Mass, &[], 0).unwrap();
        let named = |name| prepared.parameters.iter().find(|p| p.name == name).unwrap();
        assert!(!named("sigma").free && named("sigma").value == 8.0);
        assert!(named("e_max").free && named("e_max").search == [0.4, 1.0]);
    }

    #[test]
    fn mistakes_are_named() {
        let complaint = |text| match parse_list(text) {
            Ok(models) => models[0].prepare(Task::Mass, &[], 0).err().unwrap().to_string(),
            Err(error) => error.to_string(),
        };
        assert!(complaint("newton").contains("the models are noisy-newton"));
        assert!(complaint("heuristic[salience").contains("cannot read"));
        assert!(complaint("heuristic,heuristic").contains("two models"));
        assert!(complaint("noisy-newton[sigma=0]").contains("sigma must be from 0.1 to 10000"));
        assert!(complaint("noisy-newton[lapse=1.2]").contains("lapse must be from 0 to 1"));
        assert!(
            complaint("noisy-newton[sigam=1]").contains("no parameter or option named 'sigam'")
        );
        assert!(complaint("noisy-newton[rule=best]").contains("matching or maximising"));
    }
}
