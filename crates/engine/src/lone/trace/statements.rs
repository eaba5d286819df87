//! Control flow: calls, branches and loops.

use std::mem;

use ir::{Case, Expr, FunctionId, Label, LocalId, Loop, Stmt};

use super::{Guard, State, Target, Tracer, Value};
use crate::lone::affine::{Affine, Origin};

/// Deeper calls, recursion among them, are not followed.
const CALL_DEPTH: usize = 8;

pub(super) struct Frame {
    number: u32,
    breaks: Vec<(Label, State)>,
    returns: Vec<(Value, State)>,
}

impl Tracer<'_> {
    pub(super) fn local(&self, local: LocalId) -> Target {
        Target::Local(self.frames.last().map_or(0, |frame| frame.number), local.index())
    }

    pub(super) fn call(&mut self, function: FunctionId, arguments: Vec<Value>) -> Value {
        let function = &self.subject.module.functions[function];
        let Some(body) = function.body.as_ref().filter(|_| self.frames.len() < CALL_DEPTH) else {
            self.trace.complete &= arguments.iter().all(|argument| !matches!(argument.target, Some(Target::Input(_))));
            return Value::of(self.anything());
        };
        let number = self.calls;
        self.calls += 1;
        self.frames.push(Frame { number, breaks: Vec::new(), returns: Vec::new() });
        for (&parameter, argument) in function.parameters.iter().zip(arguments) {
            self.set(self.local(parameter), 0, argument);
        }
        self.statements(body);
        let mut result: Option<Value> = None;
        for (value, state) in self.frames.pop().map(|frame| frame.returns).unwrap_or_default() {
            result = Some(match result {
                Some(earlier) => self.either((&earlier, &self.guards()), (&value, &state.guards)),
                None => value,
            });
            self.join(Some(state));
        }
        if let Some(state) = &mut self.state {
            state.locals.retain(|(target, _), _| !matches!(target, &Target::Local(call, _) if call == number));
        }
        result.unwrap_or_default()
    }

    pub(super) fn set(&mut self, local: Target, offset: i64, value: Value) {
        if let Some(state) = &mut self.state {
            state.locals.insert((local, offset), value);
        }
    }

    pub(super) fn statements(&mut self, body: &[Stmt]) {
        for stmt in body {
            self.trace.complete &= self.fuel > 0;
            if self.state.is_none() || self.fuel == 0 {
                return;
            }
            self.nested(|tracer| tracer.statement(stmt));
        }
    }

    fn statement(&mut self, stmt: &Stmt) {
        match stmt {
            Stmt::Step(_) | Stmt::DeclareSized { .. } | Stmt::Declare { value: None, .. } => {}
            Stmt::Declare { local, value: Some(value) } => {
                let value = self.evaluate(value);
                self.set(self.local(*local), 0, value);
            }
            Stmt::Eval(expr) => drop(self.evaluate(expr)),
            Stmt::Copy { to, from } => self.copy(to, from),
            Stmt::Zero(place) => {
                let address = self.address(place);
                self.record(&address, place.ty, true);
            }
            Stmt::If { test, then, otherwise, .. } => {
                self.branch(test, |tracer, taken| {
                    tracer.statements(if taken { then } else { otherwise });
                    Value::default()
                });
            }
            Stmt::Loop(repeat) => self.repeat(repeat),
            Stmt::Switch { value, cases, .. } => self.switch(value, cases),
            Stmt::Block { label, body } => {
                self.statements(body);
                let Some(frame) = self.frames.last_mut() else { return };
                let (arrived, others) = mem::take(&mut frame.breaks).into_iter().partition(|(to, _)| to == label);
                frame.breaks = others;
                Vec::into_iter(arrived).for_each(|(_, state)| self.join(Some(state)));
            }
            Stmt::Break(label) => {
                if let (Some(frame), Some(state)) = (self.frames.last_mut(), self.state.take()) {
                    frame.breaks.push((*label, state));
                }
            }
            Stmt::Return(value) => {
                let value = value.as_ref().map(|value| self.evaluate(value)).unwrap_or_default();
                if let (Some(frame), Some(state)) = (self.frames.last_mut(), self.state.take()) {
                    frame.returns.push((value, state));
                }
            }
        }
    }

    /// Follows both arms, and yields what either yields.
    pub(super) fn branch(&mut self, test: &Expr, mut arm: impl FnMut(&mut Self, bool) -> Value) -> Value {
        let outcome = self.evaluate(test);
        if let Some(known) = self.settled(test) {
            return arm(self, known);
        }
        self.trace.uses.branch |= outcome.inputs;
        let before = self.fork();
        self.assume(&outcome.if_true);
        let (one, one_guards) = (arm(self, true), self.guards());
        let after_one = mem::replace(&mut self.state, before);
        self.assume(&outcome.if_false);
        let (other, other_guards) = (arm(self, false), self.guards());
        self.join(after_one);
        self.either((&one, &one_guards), (&other, &other_guards))
    }

    fn switch(&mut self, value: &Expr, cases: &[Case]) {
        let inputs = self.evaluate(value).inputs;
        self.trace.uses.branch |= inputs;
        let before = self.state.take();
        for case in cases {
            self.nested(|tracer| {
                tracer.join(before.clone());
                tracer.statements(&case.body);
            });
        }
        self.join(before);
    }

    /// Two rehearsed turns show how each variable moves. One turn is then followed in which they have moved that
    /// way any number of times.
    fn repeat(&mut self, repeat: &Loop) {
        let Some(before) = self.fork() else { return };
        let was_rehearsing = mem::replace(&mut self.rehearsing, true);
        let exits = self.frames.last().map(|frame| (frame.breaks.len(), frame.returns.len())).unwrap_or_default();
        self.turn(repeat);
        let once = self.fork().unwrap_or_default();
        if !was_rehearsing {
            self.turn(repeat);
        }
        let twice = self.state.take().unwrap_or_default();
        self.rehearsing = was_rehearsing;
        if let Some(frame) = self.frames.last_mut() {
            frame.breaks.truncate(exits.0);
            frame.returns.truncate(exits.1);
        }

        let turns = self.trace.space.unknown(0.0, f64::INFINITY, Origin::Turn);
        let mut during = before.clone();
        for (place, value) in &mut during.locals {
            if let (Some(once), Some(twice)) = (once.locals.get(place), twice.locals.get(place))
                && (once != value || twice != value)
            {
                let sum = self.moving([&value.sum, &once.sum, &twice.sum], &turns, &before.guards);
                self.trace.complete &= value.target.is_none() || once.target == value.target;
                let (target, inputs) = (value.target.or(once.target), value.inputs | twice.inputs);
                *value = Value { target, inputs, grows_with: value.grows_with, ..Value::of(sum) };
            }
        }
        self.state = Some(during.clone());
        if !was_rehearsing {
            self.turn(repeat);
        }
        self.state = Some(during);
    }

    /// A variable's value after any number of turns, from its first three values.
    fn moving(&mut self, [start, once, twice]: [&Affine; 3], turns: &Affine, guards: &[Guard]) -> Affine {
        let (step, next_step) = (once.plus(-1.0, start), twice.plus(-1.0, once));
        match (step.as_constant(), next_step.as_constant()) {
            (Some(step), Some(next)) if step == next => start.plus(step, turns),
            (Some(step), Some(_)) if step < 0.0 && twice.as_constant().is_some_and(|value| value >= 0.0) => {
                self.between(0.0, start.constant)
            }
            (Some(step), Some(_)) if step > 0.0 => self.between(self.range(start, guards).0, f64::INFINITY),
            _ => self.anything(),
        }
    }

    fn turn(&mut self, repeat: &Loop) {
        let test = |tracer: &mut Self| {
            let Some(test) = &repeat.test else { return };
            let outcome = tracer.evaluate(test);
            tracer.trace.uses.loop_test |= outcome.inputs;
            tracer.assume(&outcome.if_true);
            if tracer.settled(test) == Some(false) && tracer.rehearsing {
                tracer.state = None;
            }
        };
        if repeat.test_first {
            test(self);
        }
        self.statements(&repeat.body);
        self.statements(&repeat.advance);
        if !repeat.test_first {
            test(self);
        }
    }
}
