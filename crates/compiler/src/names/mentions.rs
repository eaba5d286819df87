//! Lists the unqualified names in a piece of the tree, without knowing what they mean. This finds the packs in a
//! pattern, the template parameters in a type, and what a lambda may capture.

use base::Span;
use syntax::tree::{
    Binding, Block, Condition, Decl, DeclKind, Definition, Expr, ExprKind, Function, Init, LoopKind, Name, Segment,
    SegmentKind, Signature, Stmt, StmtKind, Symbol, TemplateArgument, Type, TypeKind, Variable,
};

/// How the keywords `auto` and `this` are listed.
pub const AUTO: &str = "auto";
pub const THIS: &str = "this";

#[derive(Clone, Copy)]
pub enum Pattern<'t> {
    Type(&'t Type),
    Value(&'t Expr),
}

impl<'t> Pattern<'t> {
    pub fn of(argument: &'t TemplateArgument) -> Self {
        match argument {
            TemplateArgument::Type(ty) => Self::Type(ty),
            TemplateArgument::Value(value) => Self::Value(value),
        }
    }

    pub fn span(self) -> Span {
        match self {
            Self::Type(ty) => ty.span,
            Self::Value(value) => value.span,
        }
    }

    /// What stands before `...`, if this is an expansion.
    pub fn expanded(self) -> Option<Self> {
        match self {
            Self::Type(Type { kind: TypeKind::Expansion(pattern), .. }) => Some(Self::Type(pattern)),
            Self::Value(Expr { kind: ExprKind::Expansion(pattern), .. }) => Some(Self::Value(pattern)),
            _ => None,
        }
    }

    /// The parser cannot always tell whether a lone name is a type or a value.
    pub fn as_name(self) -> Option<&'t Name> {
        match self {
            Self::Type(Type { kind: TypeKind::Named(name) | TypeKind::Tagged(_, name), .. })
            | Self::Value(Expr { kind: ExprKind::Name(name), .. }) => Some(name),
            _ => None,
        }
    }
}

pub struct Mentions {
    /// In order of first appearance, without those that the piece declares itself.
    found: Vec<(Symbol, Span)>,
    declared: Vec<Symbol>,
    enters_expansions: bool,
}

impl Mentions {
    fn collect(enters_expansions: bool, walk: impl FnOnce(&mut Self)) -> Vec<(Symbol, Span)> {
        let mut mentions = Self { found: Vec::new(), declared: Vec::new(), enters_expansions };
        walk(&mut mentions);
        mentions.found
    }

    pub fn anywhere_in(pattern: Pattern<'_>) -> Vec<(Symbol, Span)> {
        Self::collect(true, |mentions| mentions.pattern(pattern))
    }

    /// Leaves out what an inner `...` expands.
    pub fn unexpanded_in(pattern: Pattern<'_>) -> Vec<(Symbol, Span)> {
        Self::collect(false, |mentions| mentions.pattern(pattern))
    }

    pub fn in_function(function: &Function) -> Vec<(Symbol, Span)> {
        Self::collect(true, |mentions| mentions.function(function))
    }

    fn mention(&mut self, name: &Symbol, span: Span) {
        if !self.declared.contains(name) && !self.found.iter().any(|(found, _)| found == name) {
            self.found.push((name.clone(), span));
        }
    }

    fn scoped(&mut self, walk: impl FnOnce(&mut Self)) {
        let outer = self.declared.len();
        walk(self);
        self.declared.truncate(outer);
    }

    fn pattern(&mut self, pattern: Pattern<'_>) {
        match pattern {
            Pattern::Type(ty) => self.ty(ty),
            Pattern::Value(value) => self.expr(value),
        }
    }

    fn name(&mut self, name: &Name) {
        if let Some(first) = name.segments[0].identifier().filter(|_| !name.global) {
            self.mention(first, name.span);
        }
        name.segments.iter().for_each(|segment| self.segment(segment));
    }

    fn segment(&mut self, segment: &Segment) {
        segment.arguments.iter().flatten().for_each(|argument| self.pattern(Pattern::of(argument)));
        match &segment.kind {
            SegmentKind::Decltype(operand) => self.expr(operand),
            SegmentKind::Conversion(ty) => self.ty(ty),
            SegmentKind::Destructor(name) => self.mention(name, segment.span),
            _ => {}
        }
    }

    fn ty(&mut self, ty: &Type) {
        match &ty.kind {
            TypeKind::Builtin(_) => {}
            TypeKind::Auto | TypeKind::DecltypeAuto => self.mention(&AUTO.into(), ty.span),
            TypeKind::Named(name) | TypeKind::Tagged(_, name) => self.name(name),
            TypeKind::Decltype(operand) => self.expr(operand),
            TypeKind::Pointer(inner) | TypeKind::Reference(inner) | TypeKind::RvalueReference(inner) => self.ty(inner),
            TypeKind::MemberPointer { class, member } => {
                self.name(class);
                self.ty(member);
            }
            TypeKind::Array { element, length } => {
                self.ty(element);
                length.iter().for_each(|length| self.expr(length));
            }
            TypeKind::Function(signature) => self.scoped(|this| this.signature(signature)),
            TypeKind::Expansion(pattern) if self.enters_expansions => self.ty(pattern),
            TypeKind::Expansion(_) => {}
        }
    }

    fn signature(&mut self, signature: &Signature) {
        for parameter in &signature.parameters {
            self.ty(&parameter.ty);
            self.declared.extend(parameter.name.iter().map(|name| name.text.clone()));
        }
        self.ty(&signature.result);
    }

    fn function(&mut self, function: &Function) {
        self.scoped(|this| {
            this.signature(&function.signature);
            if let Definition::Body(body) = &function.definition
                && let Ok(code) = body.code()
            {
                this.block(&code.block);
            }
        });
    }

    fn exprs<'t>(&mut self, exprs: impl IntoIterator<Item = &'t Expr>) {
        exprs.into_iter().for_each(|expr| self.expr(expr));
    }

    fn init(&mut self, init: Option<&Init>) {
        match init {
            Some(Init::Copy(value) | Init::Braces(value)) => self.expr(value),
            Some(Init::Parentheses(values)) => self.exprs(values),
            None => {}
        }
    }

    fn expr(&mut self, expr: &Expr) {
        match &expr.kind {
            ExprKind::Integer(..) | ExprKind::Floating(..) | ExprKind::String(..) | ExprKind::Nullptr => {}
            ExprKind::Expansion(_) | ExprKind::Fold { .. } | ExprKind::PackSize(_) if !self.enters_expansions => {}
            ExprKind::This => self.mention(&THIS.into(), expr.span),
            ExprKind::Name(name) => self.name(name),
            ExprKind::PackSize(name) => self.mention(&name.text, name.span),
            ExprKind::Unary(_, operand)
            | ExprKind::Designated(_, operand)
            | ExprKind::Noexcept(operand)
            | ExprKind::Expansion(operand)
            | ExprKind::Delete { pointer: operand, .. } => self.expr(operand),
            ExprKind::Binary(_, left, right) | ExprKind::Assign(_, left, right) | ExprKind::Index(left, right) => {
                self.exprs([&**left, right]);
            }
            ExprKind::Conditional { condition, then, otherwise } => self.exprs([&**condition, then, otherwise]),
            ExprKind::Call { callee, arguments } => self.exprs([&**callee].into_iter().chain(arguments)),
            ExprKind::Launch { kernel, configuration, arguments } => {
                self.exprs([&**kernel].into_iter().chain(configuration).chain(arguments));
            }
            ExprKind::Member { object, member, .. } => {
                self.expr(object);
                member.segments.iter().for_each(|segment| self.segment(segment));
            }
            ExprKind::Cast(_, ty, operand) => {
                self.ty(ty);
                self.expr(operand);
            }
            ExprKind::Construct(ty, init) => {
                self.ty(ty);
                self.init(Some(init));
            }
            ExprKind::List(items) => self.exprs(items),
            ExprKind::SizeOf(operand) | ExprKind::AlignOf(operand) | ExprKind::TypeId(operand) => {
                self.pattern(Pattern::of(operand));
            }
            ExprKind::Intrinsic(_, operands) => operands.iter().for_each(|operand| self.pattern(Pattern::of(operand))),
            ExprKind::New(new) => {
                self.exprs(&new.placement);
                self.ty(&new.ty);
                self.init(new.init.as_ref());
            }
            ExprKind::Throw(operand) => self.exprs(operand.as_deref()),
            ExprKind::Lambda(lambda) => self.scoped(|this| {
                for capture in &lambda.captures {
                    this.init(capture.init.as_ref());
                    match capture.init {
                        Some(_) => this.declared.push(capture.name.text.clone()),
                        None => this.mention(&capture.name.text, capture.name.span),
                    }
                }
                this.function(&lambda.function);
            }),
            ExprKind::Fold { left, right, .. } => self.exprs(left.as_deref().into_iter().chain(right.as_deref())),
            ExprKind::Statements(block) => self.block(block),
        }
    }

    fn block(&mut self, block: &Block) {
        self.scoped(|this| block.statements.iter().for_each(|statement| this.statement(statement)));
    }

    fn variable(&mut self, variable: &Variable) {
        self.ty(&variable.ty);
        self.init(variable.init.as_ref());
        match &variable.binding {
            Binding::Name(name) => self.declared.extend(name.as_identifier().cloned()),
            Binding::Structured(names) => self.declared.extend(names.iter().map(|name| name.text.clone())),
            Binding::Unnamed => {}
        }
    }

    fn decl(&mut self, decl: &Decl) {
        match &decl.kind {
            DeclKind::Variable(variable) => self.variable(variable),
            DeclKind::Alias(alias) => self.ty(&alias.ty),
            _ => {}
        }
    }

    fn condition(&mut self, init: Option<&Stmt>, condition: Option<&Condition>) {
        init.into_iter().for_each(|init| self.statement(init));
        match condition {
            Some(Condition::Expr(test)) => self.expr(test),
            Some(Condition::Variable(variable)) => self.variable(variable),
            None => {}
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        match &statement.kind {
            StmtKind::Expr(value) | StmtKind::Case(value) | StmtKind::Return(Some(value)) => self.expr(value),
            StmtKind::Decls(decls) => decls.iter().for_each(|decl| self.decl(decl)),
            StmtKind::Block(block) | StmtKind::Try(block, _) => self.block(block),
            StmtKind::If(branch) => self.scoped(|this| {
                this.condition(branch.init.as_ref(), Some(&branch.condition));
                this.statement(&branch.then);
                branch.otherwise.iter().for_each(|otherwise| this.statement(otherwise));
            }),
            StmtKind::Switch(switch) => self.scoped(|this| {
                this.condition(switch.init.as_ref(), Some(&switch.condition));
                this.statement(&switch.body);
            }),
            StmtKind::Loop(repeat) => self.scoped(|this| {
                match &repeat.kind {
                    LoopKind::For { init, condition, step } => {
                        this.condition(init.as_deref(), condition.as_ref());
                        this.exprs(step);
                    }
                    LoopKind::DoWhile(test) => this.expr(test),
                    LoopKind::Range { variable, range } => {
                        this.expr(range);
                        this.variable(variable);
                    }
                }
                this.statement(&repeat.body);
            }),
            _ => {}
        }
    }
}
