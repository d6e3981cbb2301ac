//! Reads a context from TOML. `docs/modal.md` describes the format.

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;

use crate::context::{Constraint, Mode, Question, Relation};
use crate::expression::{Expression, Operator};
use crate::parser::parse;
use crate::{Context, ModalError};

/// The version of the context format that this release reads.
const FORMAT: u32 = 1;
const MOST_VARIABLES: usize = 40;
const MOST_MODES: usize = 256;

type Text = Spanned<String>;
type Result<T> = std::result::Result<T, ModalError>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    format: Spanned<u32>,
    title: String,
    #[serde(default)]
    assumptions: String,
    #[serde(default)]
    given: Vec<Text>,
    /// Combinations of modes that do not occur.
    #[serde(default)]
    never: Vec<Vec<Text>>,
    variables: IndexMap<String, Spanned<[f64; 2]>>,
    #[serde(default)]
    define: IndexMap<String, Text>,
    mode: Vec<ModeEntry>,
    feature: IndexMap<String, Event>,
    property: IndexMap<String, Event>,
    #[serde(default)]
    question: Vec<QuestionEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ModeEntry {
    name: Text,
    #[serde(default)]
    family: String,
    weight: Option<Spanned<f64>>,
    #[serde(default)]
    holds: Vec<Text>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Event {
    holds: Spanned<Vec<Text>>,
    resolution: Option<Spanned<f64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct QuestionEntry {
    name: Option<String>,
    feature: Text,
    property: Text,
    #[serde(default)]
    given: Vec<Text>,
    #[serde(default)]
    without: Vec<Text>,
    state: Option<Vec<Text>>,
}

impl Context {
    /// Reads the contents of the context file called `name`.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        let mut reader = Reader { name, text, known: IndexMap::new() };
        let file: File = toml::from_str(text).map_err(|error| {
            reader.error_at(error.span().map_or(0, |span| span.start), error.message())
        })?;
        if *file.format.get_ref() != FORMAT {
            return Err(reader.error(&file.format, format!("this release reads format {FORMAT}")));
        }
        for (index, (variable, range)) in file.variables.iter().enumerate() {
            let [lo, hi] = *range.get_ref();
            if !(lo < hi && (hi - lo).is_finite()) || index >= MOST_VARIABLES {
                return Err(reader.error(range, format!("{variable} needs a finite, rising range, and there may be at most {MOST_VARIABLES} variables")));
            }
            reader.known.insert(variable.clone(), Expression::Variable(index));
        }
        for (defined, text) in &file.define {
            if reader
                .known
                .insert(defined.clone(), reader.expression(text, text.get_ref())?)
                .is_some()
            {
                return Err(reader.error(text, format!("{defined} is already a variable")));
            }
        }
        if file.variables.is_empty()
            || file.mode.is_empty()
            || file.feature.is_empty()
            || file.property.is_empty()
        {
            return Err(reader
                .error_at(0, "a context needs at least one variable, mode, feature and property"));
        }
        let questions = reader.questions(&file, &reader.modes(&file)?)?;
        let ranges = file.variables.values().map(|range| *range.get_ref()).collect();
        Ok(Self {
            title: file.title,
            assumptions: file.assumptions.trim().into(),
            file: name.into(),
            ranges,
            questions,
        })
    }
}

struct Reader<'a> {
    name: &'a str,
    text: &'a str,
    known: IndexMap<String, Expression>,
}

impl Reader<'_> {
    fn line_at(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    fn error_at(&self, offset: usize, problem: impl ToString) -> ModalError {
        ModalError {
            file: self.name.into(),
            line: self.line_at(offset),
            problem: problem.to_string(),
        }
    }

    fn error<T>(&self, at: &Spanned<T>, problem: impl ToString) -> ModalError {
        self.error_at(at.span().start, problem)
    }

    fn expression(&self, at: &Text, text: &str) -> Result<Expression> {
        parse(text, &self.known).map_err(|problem| self.error(at, problem))
    }

    /// The place of `name` among `known`.
    fn find<'n>(
        &self,
        name: &Text,
        kind: &str,
        known: impl Iterator<Item = &'n String> + Clone,
    ) -> Result<usize> {
        let listed = || known.clone().map(String::as_str).collect::<Vec<_>>().join(", ");
        known.clone().position(|known| known == name.get_ref()).ok_or_else(|| {
            self.error(name, format!("there is no {kind} '{name}', only {}", listed()))
        })
    }

    fn positive(&self, value: Option<&Spanned<f64>>, what: &str) -> Result<f64> {
        match value {
            Some(value) if !(value.get_ref().is_finite() && *value.get_ref() > 0.0) => {
                Err(self.error(value, format!("a {what} must be positive")))
            }
            _ => Ok(value.map_or(1.0, |value| *value.get_ref())),
        }
    }

    /// Reads `a = b`, `a = b within eps^2`, `a > b` and the like. `equality` is what a plain `=` means.
    fn constraint(&self, text: &Text, mut equality: Relation) -> Result<Constraint> {
        let (comparison, tolerance) = text
            .get_ref()
            .split_once(" within ")
            .map_or((text.get_ref().as_str(), None), |(a, b)| (a, Some(b)));
        let symbols = [">=", "<=", "=", ">", "<"];
        let found =
            symbols.into_iter().find_map(|symbol| Some((symbol, comparison.split_once(symbol)?)));
        let (symbol, (left, right)) =
            found.ok_or_else(|| self.error(text, "expected one of =, <, <=, > and >="))?;
        if let Some(tolerance) = tolerance {
            let power = tolerance.replace(' ', "").replace('ε', "eps");
            let power = if power == "eps" {
                Some(1.0)
            } else {
                power.strip_prefix("eps^").and_then(|power| power.parse::<f64>().ok())
            };
            match (&mut equality, power.filter(|power| power.is_finite() && *power > 0.0 && symbol == "=")) {
                (Relation::Within { resolution, .. }, Some(power)) => *resolution = power,
                _ => return Err(self.error(text, "only an equality outside a mode can end with 'within eps^P', and P must be positive")),
            }
        }
        let (greater, lesser) = if symbol.starts_with('<') { (right, left) } else { (left, right) };
        let expression = Expression::binary(
            Operator::Subtract,
            self.expression(text, greater)?,
            self.expression(text, lesser)?,
        );
        let relation =
            if symbol == "=" { equality } else { Relation::Above { strict: symbol.len() == 1 } };
        Ok(Constraint { expression, relation, line: self.line_at(text.span().start) })
    }

    fn constraints(&self, texts: &[Text], equality: Relation) -> Result<Vec<Constraint>> {
        texts.iter().map(|text| self.constraint(text, equality)).collect()
    }

    fn event(&self, event: &Event, measured: bool) -> Result<Vec<Constraint>> {
        let resolution = self.positive(event.resolution.as_ref(), "resolution")?;
        if event.holds.get_ref().is_empty() {
            return Err(
                self.error(&event.holds, "a feature or property needs at least one constraint")
            );
        }
        self.constraints(event.holds.get_ref(), Relation::Within { resolution, measured })
    }

    fn mode_names(&self, file: &File, names: &[Text]) -> Result<Vec<String>> {
        names
            .iter()
            .map(|name| {
                self.find(name, "mode", file.mode.iter().map(|mode| mode.name.get_ref()))
                    .map(|_| name.get_ref().clone())
            })
            .collect()
    }

    /// Every way of taking one mode from each family, but for those that never occur (equation 18).
    fn modes(&self, file: &File) -> Result<Vec<Mode>> {
        let mut families: IndexMap<&str, Vec<Mode>> = IndexMap::new();
        for (index, ModeEntry { name, family, weight, holds }) in file.mode.iter().enumerate() {
            if file.mode[..index].iter().any(|earlier| earlier.name.get_ref() == name.get_ref()) {
                return Err(self.error(name, format!("two modes are named '{name}'")));
            }
            let (weight, constraints) = (
                self.positive(weight.as_ref(), "weight")?,
                self.constraints(holds, Relation::Exact)?,
            );
            families.entry(family).or_default().push(Mode {
                names: vec![name.get_ref().clone()],
                weight,
                constraints,
                line: self.line_at(name.span().start),
            });
        }
        if families.values().map(Vec::len).fold(1, usize::saturating_mul) > MOST_MODES {
            return Err(self.error(
                &file.mode[0].name,
                format!("the families make more than the limit of {MOST_MODES} combinations"),
            ));
        }
        let join = |a: &Mode, b: &Mode| Mode {
            names: [&a.names[..], &b.names].concat(),
            weight: a.weight * b.weight,
            constraints: [&a.constraints[..], &b.constraints].concat(),
            line: b.line,
        };
        let combined = families.into_values().reduce(|all, family| {
            all.iter().flat_map(|a| family.iter().map(|b| join(a, b))).collect()
        });
        let mut modes = combined.unwrap_or_default();
        for never in &file.never {
            let never = self.mode_names(file, never)?;
            modes.retain(|mode| {
                never.is_empty() || !never.iter().all(|name| mode.names.contains(name))
            });
        }
        Ok(modes)
    }

    fn questions(&self, file: &File, modes: &[Mode]) -> Result<Vec<Question>> {
        let known = Relation::Within { resolution: 1.0, measured: false };
        let mut all = Vec::new();
        for (feature, observed) in &file.feature {
            for (property, inferred) in &file.property {
                all.push(Question {
                    name: format!("{property} from {feature}"),
                    feature: feature.clone(),
                    property: property.clone(),
                    observed: self.event(observed, true)?,
                    inferred: self.event(inferred, false)?,
                    given: self.constraints(&file.given, known)?,
                    modes: modes.to_vec(),
                    state: (0..file.variables.len()).collect(),
                    line: self.line_at(observed.holds.span().start),
                });
            }
        }
        let asked = |entry: &QuestionEntry| {
            let feature = self.find(&entry.feature, "feature", file.feature.keys())?;
            let mut question = all[feature * file.property.len()
                + self.find(&entry.property, "property", file.property.keys())?]
            .clone();
            question.name = entry.name.clone().unwrap_or(question.name);
            question.given.extend(self.constraints(&entry.given, known)?);
            let without = self.mode_names(file, &entry.without)?;
            question.modes.retain(|mode| !without.iter().any(|name| mode.names.contains(name)));
            if let Some(state) = &entry.state {
                question.state = state
                    .iter()
                    .map(|name| self.find(name, "variable", file.variables.keys()))
                    .collect::<Result<_>>()?;
            }
            Ok(Question { line: self.line_at(entry.feature.span().start), ..question })
        };
        if file.question.is_empty() {
            Ok(all.clone())
        } else {
            file.question.iter().map(asked).collect()
        }
    }
}
