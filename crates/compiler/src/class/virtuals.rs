//! Virtual functions and `dynamic_cast`.
//!
//! A virtual table holds the distance to the start of the whole object, the address of that object's lineage, and
//! then the functions. A lineage lists pairs of a class's lineage and its offset, for the class itself and each of
//! its bases, and ends with a null.

use base::{Span, message};
use ir::{CompareOp, Expr, PlaceKind, Scalar, Stmt, Storage, StoredPointer, Symbol};

use super::ClassId;
use crate::code;
use crate::compiler::Compiler;
use crate::declare::{FnId, GlobalId};
use crate::error::mistake;
use crate::names::{Callable, Key};
use crate::types::{Length, Ty};

const WORD: u64 = Scalar::Pointer.size();
const TO_START: u64 = 0;
const LINEAGE: u64 = 1;
const FIRST_FUNCTION: u64 = 2;

#[derive(Clone, Default)]
pub struct Table {
    /// Of the pointer to it, in the object.
    offset: u64,
    entries: Vec<Entry>,
    global: Option<GlobalId>,
}

#[derive(Clone, Copy, PartialEq)]
struct Entry {
    function: FnId,
    /// What must be added to `this`.
    adjustment: i64,
    /// What callers expect. An override may return a class derived from that.
    result: Ty,
}

fn pointer_at(word: u64, to: Symbol) -> StoredPointer {
    StoredPointer { at: word * WORD, to, addend: 0 }
}

fn global_symbol(global: GlobalId) -> Symbol {
    Symbol::Global(ir::GlobalId::new(global.index()))
}

impl Compiler<'_> {
    pub(super) fn inherit_tables(&mut self, class: ClassId, base: ClassId, offset: u64) {
        for table in self.classes[base].tables.clone() {
            self.classes[class].tables.push(Table { offset: table.offset + offset, global: None, ..table });
        }
    }

    /// Puts a complete class's own virtual functions into its tables.
    pub(super) fn fill_tables(&mut self, class: ClassId) {
        if self.classes[class].is_polymorphic() {
            self.declare_special_members(class);
        }
        let mut tables = std::mem::take(&mut self.classes[class].tables);
        for callable in self.scopes[self.classes[class].scope].callables() {
            let Callable::Function(id) = callable else { continue };
            if self.spend(tables.iter().map(|table| table.entries.len() as u64 / 16).sum(), self.blame).is_err() {
                break;
            }
            let function = &self.functions[id];
            if !function.is_method || function.class != Some(class) || function.key == Key::Constructor {
                continue;
            }
            let mut overrides = false;
            for table in &mut tables {
                for entry in &mut table.entries {
                    let inherited = &self.functions[entry.function];
                    if inherited.key == function.key
                        && inherited.signature.takes_the_same(&function.signature)
                        && (function.key != Key::Conversion || inherited.signature.result == function.signature.result)
                    {
                        (entry.function, entry.adjustment, overrides) = (id, -(table.offset as i64), true);
                    }
                }
            }
            if function.specifiers.is_override && !overrides {
                self.report(
                    mistake(function.span, message!("overrides-nothing", name = self.function_name(id))).into(),
                );
            }
            self.functions[id].specifiers.is_virtual |= overrides;
            if let Some(first) = tables.first_mut().filter(|_| self.functions[id].specifiers.is_virtual)
                && !first.entries.contains(&self.own_entry(id))
            {
                first.entries.push(self.own_entry(id));
            }
        }
        self.classes[class].tables = tables;
    }

    fn own_entry(&self, function: FnId) -> Entry {
        Entry { function, adjustment: 0, result: self.functions[function].signature.result }
    }

    /// A pure virtual function that nothing overrides, which makes the class abstract.
    pub fn missing_override(&self, class: ClassId) -> Option<FnId> {
        let entries = self.classes[class].tables.iter().flat_map(|table| &table.entries);
        entries.map(|entry| entry.function).find(|&id| self.functions[id].is_pure)
    }

    fn word_table(&mut self, words: usize, span: Span) -> GlobalId {
        let ty = self.types.array(Ty::LONG, Length::Known(words as u32));
        self.add_global("", ty, Storage::Literal, span)
    }

    fn table_global(&mut self, class: ClassId, index: usize) -> GlobalId {
        let Table { offset, entries, global } = self.classes[class].tables[index].clone();
        if let Some(global) = global {
            return global;
        }
        let global = self.word_table(FIRST_FUNCTION as usize + entries.len(), self.classes[class].span);
        let mut pointers = vec![pointer_at(LINEAGE, global_symbol(self.lineage(class)))];
        for (word, entry @ Entry { function, adjustment, result }) in (FIRST_FUNCTION..).zip(entries) {
            if !self.functions[function].is_pure {
                let function = if entry == self.own_entry(function) {
                    function
                } else {
                    self.adjusting_thunk(function, adjustment, result)
                };
                pointers.push(pointer_at(word, Symbol::Function(ir::FunctionId::new(function.index()))));
            }
        }
        let data = &mut self.globals[global].data;
        (data.bytes, data.pointers) = ((-(offset as i64)).to_le_bytes().to_vec(), pointers);
        self.classes[class].tables[index].global = Some(global);
        global
    }

    fn lineage(&mut self, class: ClassId) -> GlobalId {
        if let Some(global) = self.classes[class].lineage {
            return global;
        }
        let ancestors = self.classes[class].ancestors.iter().map(|base| (base.class, base.offset));
        let members: Vec<_> = std::iter::once((class, 0)).chain(ancestors).collect();
        let global = self.word_table(2 * members.len() + 1, self.classes[class].span);
        self.classes[class].lineage = Some(global);
        self.globals[global].link_name = Some(self.variable_link_name(self.classes[class].scope, "class", None));
        for (index, (member, offset)) in (0..).zip(members) {
            let pointer = pointer_at(2 * index, global_symbol(self.lineage(member)));
            let data = &mut self.globals[global].data;
            data.pointers.push(pointer);
            data.bytes.extend([0, offset].into_iter().flat_map(u64::to_le_bytes));
        }
        global
    }

    /// Makes an object under construction or destruction one of `class`.
    pub fn set_table_pointers(&mut self, class: ClassId, object: &ir::Place, out: &mut Vec<Stmt>) {
        let (pointer, span) = (self.types.pointer(Ty::VOID), object.span);
        for index in 0..self.classes[class].tables.len() {
            let table = self.table_global(class, index);
            let slot = code::field(object.clone(), self.classes[class].tables[index].offset, self.lower(pointer), span);
            out.push(code::store(slot, code::address(self.global_place(table, span))));
        }
    }

    fn load_word(&mut self, pointer: Expr, word: u64, ty: Ty) -> Expr {
        let span = pointer.span;
        let place = code::place(PlaceKind::Deref(code::offset_by(pointer, (word * WORD) as i64)), self.lower(ty), span);
        code::load(place, self.passed_as(ty))
    }

    fn table_word(&mut self, object: Expr, word: u64, ty: Ty) -> Expr {
        let pointer = self.types.pointer(Ty::VOID);
        let table = self.load_word(object, 0, pointer);
        self.load_word(table, word, ty)
    }

    /// The function that a call of `id` runs for an object of its class; `None` if that is always `id`.
    pub fn virtual_callee(&mut self, id: FnId, object: Expr) -> Option<Expr> {
        let table = self.classes[self.functions[id].class?].tables.first()?;
        let slot = table.entries.iter().position(|&entry| entry == self.own_entry(id))? as u64;
        let pointer = self.types.pointer(Ty::VOID);
        Some(self.table_word(object, FIRST_FUNCTION + slot, pointer))
    }

    /// The address of the whole object that a polymorphic one is part of. `object` is evaluated twice.
    pub fn whole_object(&mut self, object: Expr) -> Expr {
        let (distance, span) = (self.table_word(object.clone(), TO_START, Ty::LONG), object.span);
        code::offset(object, distance, 1, span)
    }

    /// The `target` part of the object that `object` points into, or null.
    pub fn dynamic_cast(&mut self, object: Expr, target: ClassId) -> Expr {
        let (pointer, span) = (self.types.pointer(Ty::VOID), object.span);
        let mut first = Vec::new();
        let object = self.keep(object, pointer, &mut first);
        let null = Expr::constant(0, Scalar::Pointer, span);
        let (found, entry) = (self.new_local("", pointer, span), self.new_local("", pointer, span));
        let (found_place, entry_place) = (self.local_place(found, span), self.local_place(entry, span));
        let current = code::load(entry_place.clone(), Scalar::Pointer);
        let listed = self.load_word(current.clone(), 0, pointer);
        let wanted = self.lineage(target);
        let is_wanted =
            code::compare(CompareOp::Equal, listed.clone(), code::address(self.global_place(wanted, span)), span);
        let (whole, offset) = (self.whole_object(object.clone()), self.load_word(current.clone(), 1, Ty::LONG));
        let take = code::store(found_place.clone(), code::offset(whole, offset, 1, span));
        let advance = code::store(entry_place, code::offset_by(current, 2 * WORD as i64));
        let search = vec![
            code::declare(entry, self.table_word(object.clone(), LINEAGE, pointer)),
            code::repeat(
                Some(code::convert(listed, Scalar::Bool)),
                vec![code::branch(is_wanted, vec![take], Vec::new())],
                vec![advance],
            ),
        ];
        first.extend([
            code::declare(found, null),
            code::branch(code::convert(object, Scalar::Bool), search, Vec::new()),
        ]);
        code::after(first, code::load(found_place, Scalar::Pointer))
    }
}
