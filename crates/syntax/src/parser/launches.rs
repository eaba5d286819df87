//! `kernel<<<grid, block>>>(arguments)`, and the ways in which it is mistyped.

use base::{Edit, message};

use super::scopes::Meaning;
use super::{Angles, Context, Parser};
use crate::token::Kind;
use crate::tree::{Expr, ExprKind};
use crate::{Failure, Result, error};

impl Parser<'_> {
    /// At `<<` or `<` after `left`: whether a launch is meant, however many brackets it has.
    pub(super) fn at_launch(&mut self, left: &Expr) -> bool {
        if self.is("<<") && matches!(self.ahead(1).fixed(), "<" | "<<" | ">") {
            return true;
        }
        let is_kernel = matches!(&left.kind, ExprKind::Name(name)
            if self.resolve(name).is_some_and(|entity| entity.meaning == Meaning::Kernel));
        is_kernel && self.closing_angles(self.at).is_some()
    }

    /// The last run of `>` in this statement that comes before a `(`, as its first position and the one after it.
    fn closing_angles(&mut self, mut at: usize) -> Option<(usize, usize)> {
        let mut found = None;
        while !matches!(self.token_at(at).fixed(), ";" | "{" | "}" | ")") && self.token_at(at).kind != Kind::End {
            let run = self.tokens[at..].iter().take_while(|token| token.is(">")).count();
            if run > 0 && self.token_at(at + run).is("(") {
                found = Some((at, at + run));
            }
            self.wasted += 1;
            at = if self.token_at(at).is("(") { self.after_brackets(at) } else { at + run.max(1) };
        }
        found
    }

    pub(super) fn launch(&mut self, kernel: Expr) -> Result<ExprKind> {
        let start = self.at;
        let mut opening = 0;
        while matches!(self.fixed(), "<" | "<<") {
            opening += self.bump().fixed().len();
        }
        let inside = self.at;
        if self.is(">") {
            while self.eat(">") {}
            return Err(error(self.span_from(start), message!("launch-emptied")));
        }
        if opening != 3 {
            return Err(self.wrong_brackets(start, inside));
        }
        let mut configuration = Vec::new();
        let parsed = self.with(Context { angles: Angles::Launch, ..self.context }, |this| {
            while configuration.is_empty() || this.eat(",") {
                configuration.push(this.argument()?);
            }
            Ok(())
        });
        let closing = self.tokens[self.at..].iter().take_while(|token| token.is(">")).count();
        if closing != 3 || parsed.is_err() {
            let has_three = self.closing_angles(inside).is_none_or(|(first, end)| end - first == 3);
            return Err(match parsed {
                Err(problem) if has_three || problem.kind != base::ProblemKind::Compile => problem,
                Ok(()) if has_three && closing == 0 => self.expected(message!("expected-comma-or", close = ">>>")),
                _ => self.wrong_brackets(start, inside),
            });
        }
        self.at += closing;
        let is_expanded = configuration.iter().any(|value| matches!(value.kind, ExprKind::Expansion(_)));
        if !(2..=4).contains(&configuration.len()) && !is_expanded {
            return Err(error(self.span_from(start), message!("launch-value-count", count = configuration.len())));
        }
        if !self.is("(") {
            return Err(error(self.span_from(start), message!("launch-without-arguments")));
        }
        Ok(ExprKind::Launch { kernel: Box::new(kernel), configuration, arguments: self.arguments()? })
    }

    fn wrong_brackets(&mut self, start: usize, inside: usize) -> Failure {
        let closing = self.closing_angles(inside);
        let edit = |(first, end): (usize, usize), text: &str| {
            let is_written_here = self.tokens[first..end].iter().all(|token| token.from_macro.is_none());
            is_written_here
                .then(|| Edit { span: self.tokens[first].span.to(self.tokens[end - 1].span), text: text.to_owned() })
        };
        let repair = closing.and_then(|closing| Some(vec![edit((start, inside), "<<<")?, edit(closing, ">>>")?]));
        let span = self.tokens[start].span.to(self.tokens[closing.map_or(inside, |(_, end)| end) - 1].span);
        error(span, message!("launch-brackets")).with_repair(repair.unwrap_or_default()).into()
    }
}
