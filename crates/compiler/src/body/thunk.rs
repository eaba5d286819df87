//! Small functions that only pass their arguments on.

use base::message;
use ir::{Expr, Scalar, Stmt};

use crate::code;
use crate::compiler::Compiler;
use crate::declare::FnId;
use crate::error::mistake;
use crate::expr::Operand;
use crate::types::{Signature, Ty};

impl Compiler<'_> {
    /// An override as its base's callers see it: `this` is `bytes` away, and the result is their `result`.
    pub fn adjusting_thunk(&mut self, id: FnId, bytes: i64, result: Ty) -> FnId {
        self.thunk(id, true, result, |_, callee, this| (callee, code::offset_by(this, bytes)))
    }

    /// What a pointer to a member function points to.
    pub fn dispatching_thunk(&mut self, id: FnId) -> FnId {
        if !self.functions[id].specifiers.is_virtual {
            return id;
        }
        self.thunk(id, true, self.functions[id].signature.result, |compiler, callee, this| {
            (compiler.virtual_callee(id, this.clone()).unwrap_or(callee), this)
        })
    }

    /// A lambda without captures never looks at its object.
    pub(super) fn lambda_thunk(&mut self, id: FnId) -> FnId {
        self.thunk(id, false, self.functions[id].signature.result, |_, callee, null| (callee, null))
    }

    /// `redirect` turns the function and the thunk's `this` into those of the call.
    fn thunk(
        &mut self,
        id: FnId,
        takes_this: bool,
        result: Ty,
        redirect: impl FnOnce(&mut Self, Expr, Expr) -> (Expr, Expr),
    ) -> FnId {
        let (span, signature) = (self.functions[id].span, self.functions[id].signature.clone());
        let pointer = self.types.pointer(Ty::VOID);
        let this_position = usize::from(signature.result.is_class());
        let mut types = vec![pointer; this_position + usize::from(takes_this)];
        types.extend(signature.parameters.iter().map(|&ty| if ty.is_class() { pointer } else { ty }));
        self.forwarder(Signature::new(signature.result, types), id, |this, mut arguments| {
            let object =
                if takes_this { arguments.remove(this_position) } else { Expr::constant(0, Scalar::Pointer, span) };
            let (callee, object) = redirect(this, this.function_code(id, span), object);
            arguments.insert(this_position, object);
            let call = code::call(callee, arguments, this.scalar(signature.result), span);
            if result == signature.result || call.ty != Some(Scalar::Pointer) {
                return call;
            }
            let [from, to] = [signature.result, result]
                .map(|ty| if ty.is_reference() { this.types.pointer(this.types.referent(ty)) } else { ty });
            this.convert_operand(Operand { ty: from, code: call }, to)
        })
    }

    /// `int (int argc, char** argv)`, which calls `main`. The linker adds the initialisers of globals.
    pub fn entry_function(&mut self, main: FnId) -> FnId {
        let (span, signature) = (self.functions[main].span, self.functions[main].signature.clone());
        if signature.result.is_class() || signature.parameters.iter().any(|ty| !ty.is_scalar()) {
            self.report(mistake(span, message!("main-signature")).into());
        }
        let text = self.types.pointer(Ty::CHAR);
        let types = vec![Ty::INT, self.types.pointer(text)];
        self.forwarder(Signature::new(Ty::INT, types), main, |this, given| {
            let given = given.into_iter().chain(std::iter::repeat(code::size(0, span)));
            let arguments =
                signature.parameters.iter().zip(given).map(|(&ty, given)| code::convert(given, this.passed_as(ty)));
            let call =
                code::call(this.function_code(main, span), arguments.collect(), this.scalar(signature.result), span);
            if call.ty.is_some() { code::convert(call, Scalar::I32) } else { call }
        })
    }

    /// A function of scalar parameters whose whole body is what `call` makes of them.
    fn forwarder(&mut self, signature: Signature, to: FnId, call: impl FnOnce(&mut Self, Vec<Expr>) -> Expr) -> FnId {
        let span = self.functions[to].span;
        let code = self.detached(self.scope, |this| {
            let parameters: Vec<_> = signature.parameters.iter().map(|&ty| this.new_local("", ty, span)).collect();
            let arguments = parameters
                .iter()
                .zip(&signature.parameters)
                .map(|(&local, &ty)| this.load_local(local, this.passed_as(ty), span));
            let arguments = arguments.collect();
            let call = call(this, arguments);
            this.finish_frame(
                parameters,
                vec![if call.ty.is_some() { Stmt::Return(Some(call)) } else { Stmt::Eval(call) }],
            )
        });
        self.built_function("", signature, Some(code), span)
    }
}
