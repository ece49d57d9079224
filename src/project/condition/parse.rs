//! Builds a [`Term`] from tokens.

use std::iter::Peekable;

use serde_json::Value;

use super::lex::Token;
use super::{Comparison, ConditionError, Pattern, Term};
use crate::project::python_regex;

/// Bounds the recursion of parsing, evaluating and dropping alike.
const MAX_DEPTH: usize = 32;
const EXAMPLE: &str = "a condition looks like `slots.size > 3 and slots.colour = 'red'`";

pub fn parse(tokens: Vec<(Token, &str)>) -> Result<Term, ConditionError> {
    let mut parser = Parser { tokens: tokens.into_iter().peekable() };
    let term = parser.chain(0)?;
    match parser.tokens.next() {
        None => Ok(term),
        extra => Err(unexpected(extra)),
    }
}

struct Parser<'s> {
    tokens: Peekable<std::vec::IntoIter<(Token, &'s str)>>,
}

impl Parser<'_> {
    fn take(&mut self, wanted: impl Fn(&Token) -> bool) -> Option<Token> {
        self.tokens.next_if(|(token, _)| wanted(token)).map(|(token, _)| token)
    }

    fn take_not(&mut self) -> bool {
        self.take(|token| matches!(token, Token::Not)).is_some()
    }

    fn chain(&mut self, depth: usize) -> Result<Term, ConditionError> {
        let mut links = Vec::new();
        loop {
            let term = self.negation(depth)?;
            match self.take(|token| matches!(token, Token::Connective(_))) {
                Some(Token::Connective(connective)) => links.push((term, connective)),
                _ if links.is_empty() => return Ok(term),
                _ => return Ok(Term::Chain(links, Box::new(term))),
            }
        }
    }

    fn negation(&mut self, depth: usize) -> Result<Term, ConditionError> {
        if self.take_not() {
            return Ok(Term::Not(Box::new(self.negation(deeper(depth)?)?)));
        }
        let left = self.operand(depth)?;
        let comparison = match self.take(is_operator) {
            None => return Ok(left),
            Some(Token::Matches) => return Ok(Term::Matches(Box::new(left), self.pattern()?)),
            Some(Token::Comparison(comparison)) => comparison,
            Some(_) if self.take_not() => Comparison::NotEqual,
            Some(_) => Comparison::Equal,
        };
        Ok(Term::Compare(Box::new(left), comparison, Box::new(self.operand(depth)?)))
    }

    fn operand(&mut self, depth: usize) -> Result<Term, ConditionError> {
        match self.tokens.next() {
            Some((Token::Operand(term), _)) => Ok(term),
            Some((Token::Symbol('('), _)) => {
                let inner = self.chain(deeper(depth)?)?;
                match self.tokens.next() {
                    Some((Token::Symbol(')'), _)) => Ok(inner),
                    None => Err(ConditionError::new("`(` is never closed", "add the missing `)`")),
                    other => Err(unexpected(other)),
                }
            }
            Some((Token::Symbol('{'), _)) => {
                let mut members = Vec::new();
                while self.take(|token| matches!(token, Token::Symbol('}'))).is_none() {
                    members.push(self.operand(deeper(depth)?)?);
                }
                Ok(Term::Set(members))
            }
            other => Err(unexpected(other)),
        }
    }

    fn pattern(&mut self) -> Result<Pattern, ConditionError> {
        match self.tokens.next() {
            Some((Token::Regex(pattern) | Token::Operand(Term::Literal(Value::String(pattern))), _)) => {
                python_regex(&pattern).map(|regex| Pattern::Fixed(Box::new(regex))).map_err(|error| {
                    let advice = "fix the regular expression; a backslash makes a symbol literal";
                    ConditionError::new(format!("the pattern is not valid ({error})"), advice)
                })
            }
            Some((Token::Operand(Term::Text(text)), _)) => Ok(Pattern::Spliced(text)),
            _ => Err(ConditionError::new(
                "`matches` needs a pattern after it",
                "write one in quotes or slashes: `slots.zip matches '^[0-9]+$'`",
            )),
        }
    }
}

fn is_operator(token: &Token) -> bool {
    matches!(token, Token::Comparison(_) | Token::Is | Token::Matches)
}

fn deeper(depth: usize) -> Result<usize, ConditionError> {
    if depth == MAX_DEPTH {
        let problem = format!("it nests more than {MAX_DEPTH} levels deep");
        return Err(ConditionError::new(problem, "split it into several branches"));
    }
    Ok(depth + 1)
}

fn unexpected(found: Option<(Token, &str)>) -> ConditionError {
    let Some((token, text)) = found else { return ConditionError::new("it ends too soon", EXAMPLE) };
    let advice = match token {
        _ if text == "in" => "turn it around and use `contains`: `{'a' 'b'} contains slots.x`",
        _ if is_operator(&token) => "compare two things at a time: `1 < slots.x and slots.x < 3`",
        Token::Not => "put `not` in front of the comparison: `not slots.x contains 'a'`",
        Token::Symbol('(') => "conditions cannot call functions; work the value out in an action",
        _ => EXAMPLE,
    };
    ConditionError::new(format!("unexpected `{text}`"), advice)
}
