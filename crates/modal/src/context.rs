//! A context: variables, modes, and the questions to ask of them.

use crate::ModalError;
use crate::expression::{Expression, Operator};

/// How a constraint's expression relates to zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Relation {
    /// Exactly zero, as in a mode.
    Exact,
    /// Within ε to this power; if `measured`, as read by a sense whose error is of that size.
    Within { resolution: f64, measured: bool },
    /// Above zero or, unless `strict`, at it.
    Above { strict: bool },
}

#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub expression: Expression,
    pub relation: Relation,
    pub line: usize,
}

impl Constraint {
    pub fn is_bound(&self) -> bool {
        matches!(self.relation, Relation::Above { .. })
    }

    pub fn is_measured(&self) -> bool {
        matches!(self.relation, Relation::Within { measured: true, .. })
    }

    /// The power of ε within which an equality holds: infinite if it is exact.
    pub fn resolution(&self) -> f64 {
        if let Relation::Within { resolution, .. } = self.relation {
            resolution
        } else {
            f64::INFINITY
        }
    }

    /// The opposite of a bound.
    pub fn reversed(&self) -> Self {
        let expression = Expression::binary(
            Operator::Subtract,
            Expression::Constant(0.0),
            self.expression.clone(),
        );
        Self {
            expression,
            relation: Relation::Above {
                strict: self.relation == Relation::Above { strict: false },
            },
            line: self.line,
        }
    }
}

/// One mode of each family, taken together.
#[derive(Clone, Debug)]
pub(crate) struct Mode {
    pub names: Vec<String>,
    /// The product of the weights, with 1 for any that is unspecified.
    pub weight: f64,
    pub constraints: Vec<Constraint>,
    pub line: usize,
}

impl Mode {
    pub fn name(&self) -> String {
        self.names.join(" & ")
    }
}

/// Does a feature of the image support a property of the world?
#[derive(Clone, Debug)]
pub struct Question {
    /// What the question is called.
    pub name: String,
    /// The feature's name.
    pub feature: String,
    /// The property's name.
    pub property: String,
    pub(crate) observed: Vec<Constraint>,
    pub(crate) inferred: Vec<Constraint>,
    pub(crate) given: Vec<Constraint>,
    /// The modes that are in force.
    pub(crate) modes: Vec<Mode>,
    /// The variables whose values make up a state.
    pub(crate) state: Vec<usize>,
    pub(crate) line: usize,
}

/// A class of priors over some variables, known only by its modes.
#[derive(Clone, Debug)]
pub struct Context {
    /// What the context is called.
    pub title: String,
    /// Its assumptions, in words.
    pub assumptions: String,
    pub(crate) file: String,
    pub(crate) ranges: Vec<[f64; 2]>,
    pub(crate) questions: Vec<Question>,
}

impl Context {
    /// The questions that the file asks; if it asks none, every feature with every property.
    pub fn questions(&self) -> &[Question] {
        &self.questions
    }

    pub(crate) fn error(&self, line: usize, problem: impl ToString) -> ModalError {
        ModalError { file: self.file.clone(), line, problem: problem.to_string() }
    }
}
