//! Smooth expressions in a context's variables, with their gradients.

use std::sync::Arc;

/// A function of one argument: its name, its value and its slope.
pub type Function = (&'static str, fn(f64) -> f64, fn(f64) -> f64);

pub const FUNCTIONS: [Function; 5] = [
    ("sin", f64::sin, f64::cos),
    ("cos", f64::cos, |x| -x.sin()),
    ("exp", f64::exp, f64::exp),
    ("ln", f64::ln, f64::recip),
    ("sqrt", f64::sqrt, |x| 0.5 / x.sqrt()),
];

#[derive(Clone, Copy, Debug)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Debug)]
pub enum Expression {
    Constant(f64),
    Variable(usize),
    Binary(Operator, Arc<Self>, Arc<Self>),
    Power(Arc<Self>, f64),
    Call(Function, Arc<Self>),
}

impl Expression {
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, left.into(), right.into()).folded()
    }

    /// The expression, or its value if all its parts are constants.
    pub fn folded(self) -> Self {
        let constant = |part: &Self| matches!(part, Self::Constant(_));
        match &self {
            Self::Binary(_, left, right) if constant(left) && constant(right) => {
                Self::Constant(self.value(&[]))
            }
            Self::Power(inner, _) | Self::Call(_, inner) if constant(inner) => {
                Self::Constant(self.value(&[]))
            }
            _ => self,
        }
    }

    pub fn value(&self, at: &[f64]) -> f64 {
        match self {
            Self::Constant(value) => *value,
            Self::Variable(index) => at[*index],
            Self::Binary(Operator::Add, a, b) => a.value(at) + b.value(at),
            Self::Binary(Operator::Subtract, a, b) => a.value(at) - b.value(at),
            Self::Binary(Operator::Multiply, a, b) => a.value(at) * b.value(at),
            Self::Binary(Operator::Divide, a, b) => a.value(at) / b.value(at),
            Self::Power(base, exponent) => base.value(at).powf(*exponent),
            Self::Call((_, function, _), argument) => function(argument.value(at)),
        }
    }

    /// Adds `factor` times the gradient to `sums`, by the chain rule.
    pub fn add_gradient(&self, at: &[f64], factor: f64, sums: &mut [f64]) {
        match self {
            Self::Constant(_) => {}
            Self::Variable(index) => sums[*index] += factor,
            Self::Binary(operator, a, b) => {
                let (by_a, by_b) = match operator {
                    Operator::Add => (1.0, 1.0),
                    Operator::Subtract => (1.0, -1.0),
                    Operator::Multiply => (b.value(at), a.value(at)),
                    Operator::Divide => (b.value(at).recip(), -a.value(at) / b.value(at).powi(2)),
                };
                a.add_gradient(at, factor * by_a, sums);
                b.add_gradient(at, factor * by_b, sums);
            }
            Self::Power(base, exponent) => {
                base.add_gradient(at, factor * exponent * base.value(at).powf(exponent - 1.0), sums)
            }
            Self::Call((.., slope), argument) => {
                argument.add_gradient(at, factor * slope(argument.value(at)), sums)
            }
        }
    }

    /// Whether it has at most `budget` parts once every definition is written out.
    pub fn fits(&self, budget: &mut usize) -> bool {
        let Some(left) = budget.checked_sub(1) else { return false };
        *budget = left;
        match self {
            Self::Constant(_) | Self::Variable(_) => true,
            Self::Binary(_, a, b) => a.fits(budget) && b.fits(budget),
            Self::Power(inner, _) | Self::Call(_, inner) => inner.fits(budget),
        }
    }
}
