//! What to say of a name that is not declared: which header has it, what it may be a slip for, or that we lack it.

use base::{Edit, Problem, ProblemKind, Span, message};
use syntax::tree::{DeclKind, Symbol};

use super::{Entity, Key, ScopeId};
use crate::compiler::Compiler;
use crate::declare::Home;
use crate::error::mistake;
use crate::headers;
use crate::types::Ty;

/// Explaining a name takes a search, and few of this many problems will be shown.
const MOST_EXPLAINED: usize = 200;
/// Comparing two spellings takes the product of their lengths.
const LONGEST_EXPLAINED: usize = 100;

/// What exercises leave for the student to fill in.
const BLANKS: [&str; 4] = ["FIXME", "TODO", "XXX", "FILL_IN"];

/// How the names of CUDA and its libraries begin, when a capital or an underscore follows.
const LIBRARY_PREFIXES: [&str; 11] =
    ["cuda", "CUDA", "cu", "cublas", "CUBLAS", "cufft", "CUFFT", "curand", "cudnn", "nvtx", "surf"];

fn looks_built_in(name: &str) -> bool {
    let follows = |prefix: &&str| {
        name.strip_prefix(prefix)
            .is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_uppercase() || first == '_'))
    };
    name.starts_with("__") || LIBRARY_PREFIXES.iter().any(follows)
}

impl Compiler<'_> {
    /// `scope` is the namespace or class that the name was looked up in, if it was qualified.
    pub fn undeclared(&mut self, scope: Option<ScopeId>, key: &Key, span: Span) -> Problem {
        let name = key.to_string();
        let class = scope.and_then(|scope| self.scopes[scope].class());
        let plain = match scope {
            Some(scope) => {
                let owner =
                    class.map_or_else(|| self.qualified_name(scope, ""), |class| self.type_name(Ty::of_class(class)));
                mistake(span, message!("undeclared-member", name = name.as_str(), owner = owner.trim_end_matches("::")))
            }
            None => mistake(span, message!("undeclared-name", name = name.as_str())),
        };
        // Substitution into the library's templates fails often, and nobody reads why.
        let Key::Name(identifier) = key else { return plain };
        if self.is_library(span) || self.problems.len() > MOST_EXPLAINED || name.len() > LONGEST_EXPLAINED {
            return plain;
        }
        let full_name = scope.map_or(name.clone(), |scope| self.qualified_name(scope, &name));
        let lacking =
            Problem::error(ProblemKind::Unsupported, span, message!("undeclared-lacking", name = full_name.as_str()));
        let explained = match scope {
            None => self.declared_elsewhere(identifier, span),
            Some(_) => None,
        };
        let explained = explained.or_else(|| self.in_other_header(&name, &full_name, span).filter(|_| class.is_none()));
        let is_library_scope = match (class, scope) {
            // A plain struct has all its members.
            (Some(class), _) => {
                self.is_library(self.classes[class].span)
                    && (self.classes[class].origin.is_some() || self.classes[class].fields.len() > 4)
            }
            (None, Some(scope)) => self.scopes[scope].parent.is_some() && !self.scopes[scope].library_names.is_empty(),
            (None, None) => looks_built_in(&name),
        };
        match (explained, self.nearest_name(scope, &name)) {
            (Some(problem), _) => problem,
            (None, Some(near))
                if !is_library_scope || strsim::osa_distance(&near.to_lowercase(), &name.to_lowercase()) <= 1 =>
            {
                let is_written_here = self.sources.text(span) == name;
                let repair = is_written_here.then(|| Edit { span, text: near.to_string() });
                let message = match scope {
                    Some(_) => message!("undeclared-member-near", reason = plain.message, near = &*near),
                    None => message!("undeclared-near", name = name, near = &*near),
                };
                mistake(span, message).with_repair(repair.into_iter().collect())
            }
            _ if is_library_scope => lacking,
            _ => plain,
        }
    }

    fn declared_elsewhere(&mut self, name: &Symbol, span: Span) -> Option<Problem> {
        if BLANKS.contains(&&**name) {
            return Some(mistake(span, message!("undeclared-blank", name = &**name)));
        }
        let is_out_of_scope = |variable: &&crate::declare::Variable| {
            variable.name == *name && matches!(variable.home, Home::Automatic { frame, .. } if frame == self.frame.id)
        };
        if let Some(variable) = self.variables.iter().map(|(_, variable)| variable).rfind(is_out_of_scope) {
            return Some(mistake(span, message!("undeclared-out-of-scope", name = &**name)).also_at(variable.span));
        }
        let later = self.decls.iter().rev().find_map(|decl| match &decl.kind {
            DeclKind::Function(function) if function.name.as_identifier() == Some(name) => Some(function.name.span),
            _ => None,
        });
        if let Some(later) = later {
            return Some(mistake(span, message!("undeclared-yet", name = &**name)).also_at(later));
        }
        let in_std = self.library_entity(&["std", name]).filter(|_| !name.starts_with('_'));
        in_std.map(|_| {
            let repair = (self.sources.text(span).starts_with(&**name))
                .then(|| Edit { span: Span { end: span.start, ..span }, text: "std::".to_owned() });
            mistake(span, message!("undeclared-needs-std", name = &**name)).with_repair(repair.into_iter().collect())
        })
    }

    fn in_other_header(&self, name: &str, full_name: &str, span: Span) -> Option<Problem> {
        let header = headers::header_of(name)?;
        // `std::printf` is in <cstdio>, and `printf` in <stdio.h>.
        let in_std = header
            .strip_suffix(".h")
            .map(|stem| format!("c{stem}"))
            .filter(|own| full_name.starts_with("std::") && headers::is_built_in(own));
        let header = in_std.as_deref().unwrap_or(header);
        if !headers::is_built_in(header) || self.sources.files().any(|(_, file)| file.built_in && file.name == header) {
            return Some(Problem::error(
                ProblemKind::Unsupported,
                span,
                message!("undeclared-lacking", name = full_name),
            ));
        }
        let start =
            if self.sources.file(span.file).text.starts_with('\u{feff}') { '\u{feff}'.len_utf8() as u32 } else { 0 };
        let include = Edit { span: Span { start, end: start, ..span }, text: format!("#include <{header}>\n") };
        Some(mistake(span, message!("needs-header", name = full_name, header = header)).with_repair(vec![include]))
    }

    /// The visible name that is closest in spelling; of equals, the innermost.
    fn nearest_name(&self, scope: Option<ScopeId>, name: &str) -> Option<Symbol> {
        let mut scopes: Vec<_> = scope.map_or_else(|| self.scopes_around(self.scope).collect(), |scope| vec![scope]);
        for index in 0..scopes.len() {
            let scope = &self.scopes[scopes[index]];
            scopes.extend(
                scope
                    .class()
                    .iter()
                    .flat_map(|&class| &self.classes[class].ancestors)
                    .map(|base| self.classes[base.class].scope),
            );
            scopes.extend(
                scope.directives.iter().map(|directive| directive.0).chain(scope.inline_namespaces.iter().copied()),
            );
        }
        let (lower, reach) = (name.to_lowercase(), name.len() / 3);
        let candidates = scopes.iter().enumerate().flat_map(|(depth, &scope)| {
            let names = self.scopes[scope]
                .names
                .iter()
                .map(|entry| (entry, 0))
                .chain(self.scopes[scope].library_names.iter().map(|entry| (entry, 1)));
            let lower = &lower;
            names.filter_map(move |((key, entity), strangeness)| match key {
                Key::Name(known)
                    if !matches!(entity, Entity::Broken)
                        && known.len().abs_diff(name.len()) <= reach
                        && **known != *name =>
                {
                    let distance = strsim::osa_distance(&known.to_lowercase(), lower);
                    // Among the library's many short names, one is near almost anything.
                    (distance <= reach.min(3) && (strangeness == 0 || name.len() > 3 * distance))
                        .then(|| (distance, depth, known.clone()))
                }
                _ => None,
            })
        });
        candidates.min().map(|(.., name)| name)
    }
}
