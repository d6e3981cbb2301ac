//! Reads expressions such as `-x^2 + 3 * sin(y)`, with the precedence of mathematics.

use indexmap::IndexMap;

use crate::expression::{Expression, FUNCTIONS, Operator};

/// The most characters in an expression, and the most parts once definitions are written out.
const LONGEST: usize = 1000;
const MOST_PARTS: usize = 3000;

/// The expression in `text`, whose names are those of `known`.
pub fn parse(text: &str, known: &IndexMap<String, Expression>) -> Result<Expression, String> {
    if text.len() > LONGEST {
        return Err(format!("an expression may have at most {LONGEST} characters"));
    }
    let mut parser = Parser { rest: text.trim_start(), known };
    let expression = parser.sum()?;
    if !parser.rest.is_empty() {
        return Err(format!("expected an operator at '{}'", parser.rest.trim_end()));
    }
    let mut budget = MOST_PARTS;
    if expression.fits(&mut budget) {
        Ok(expression)
    } else {
        Err(format!("an expression may have at most {MOST_PARTS} parts"))
    }
}

struct Parser<'a> {
    rest: &'a str,
    known: &'a IndexMap<String, Expression>,
}

type Parsed = Result<Expression, String>;

impl<'a> Parser<'a> {
    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    fn accept(&mut self, symbol: char) -> bool {
        self.rest.starts_with(symbol) && !self.take(symbol.len_utf8()).is_empty()
    }

    fn chain(
        &mut self,
        operators: [(char, Operator); 2],
        operand: fn(&mut Self) -> Parsed,
    ) -> Parsed {
        let mut left = operand(self)?;
        while let Some((_, operator)) =
            operators.into_iter().find(|&(symbol, _)| self.accept(symbol))
        {
            left = Expression::binary(operator, left, operand(self)?);
        }
        Ok(left)
    }

    fn sum(&mut self) -> Parsed {
        self.chain([('+', Operator::Add), ('-', Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Parsed {
        self.chain([('*', Operator::Multiply), ('/', Operator::Divide)], Self::signed)
    }

    fn signed(&mut self) -> Parsed {
        if self.accept('-') {
            return Ok(Expression::binary(
                Operator::Subtract,
                Expression::Constant(0.0),
                self.signed()?,
            ));
        }
        let base = self.atom()?;
        if !self.accept('^') {
            return Ok(base);
        }
        match self.signed()? {
            Expression::Constant(exponent) => Ok(Expression::Power(base.into(), exponent).folded()),
            _ => Err("an exponent must be a constant".into()),
        }
    }

    fn atom(&mut self) -> Parsed {
        if self.accept('(') {
            let inner = self.sum()?;
            return if self.accept(')') {
                Ok(inner)
            } else {
                Err("a bracket is never closed".into())
            };
        }
        let numeric = self.rest.starts_with(|c: char| c.is_ascii_digit() || c == '.');
        let continues = |(index, c): &(usize, char)| {
            let exponent_sign =
                numeric && "+-".contains(*c) && self.rest[..*index].ends_with(['e', 'E']);
            c.is_alphanumeric() || "_.".contains(*c) || exponent_sign
        };
        let word = self.take(
            self.rest
                .char_indices()
                .find(|next| !continues(next))
                .map_or(self.rest.len(), |(index, _)| index),
        );
        if numeric {
            return word
                .parse()
                .map(Expression::Constant)
                .map_err(|_| format!("'{word}' is not a number; write a product with *"));
        }
        match (self.known.get(word), FUNCTIONS.into_iter().find(|(name, ..)| *name == word)) {
            (Some(known), _) => Ok(known.clone()),
            (None, Some(function)) if self.rest.starts_with('(') => {
                Ok(Expression::Call(function, self.atom()?.into()).folded())
            }
            _ if word == "pi" => Ok(Expression::Constant(std::f64::consts::PI)),
            _ if word.is_empty() => {
                Err(format!("expected a number or a name at '{}'", self.rest.trim_end()))
            }
            _ => Err(format!(
                "'{word}' is not a variable, an earlier definition, or one of sin, cos, exp, ln and sqrt"
            )),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn precedence_and_gradients_are_those_of_mathematics() {
        let known = [
            ("x".to_string(), Expression::Variable(0)),
            ("y".to_string(), Expression::Variable(1)),
        ]
        .into();
        let expression = parse("-x^2 - 8 / y / 2 + 1e-1 * sin(x * y)^2 * 2^-1", &known).unwrap();
        let mut gradient = [0.0; 2];
        expression.add_gradient(&[3.0, 2.0], 1.0, &mut gradient);
        assert!(
            (expression.value(&[3.0, 2.0]) - (-11.0 + 0.05 * 6f64.sin().powi(2))).abs() < 1e-12
        );
        assert!(
            (gradient[0] - (-6.0 + 0.1 * 12f64.sin())).abs() < 1e-12
                && (gradient[1] - (1.0 + 0.15 * 12f64.sin())).abs() < 1e-12
        );
        for broken in ["2x", "x +", "(x", "x y", "z", "x ^ y", "abs(x)", ""] {
            assert!(parse(broken, &known).is_err(), "{broken}");
        }
    }
}
