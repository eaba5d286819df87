//! What is moved in several pieces: structs, arrays and the members of packed structs.

use ir::arith::Comparison;
use ir::{BinaryOp, Scalar, TypeId};

use super::place::{Path, Piece};
use super::{Lowerer, Value};
use crate::AccessKind;
use crate::bytecode::{Edge, Op, UNCOUNTED};

const WIDEST_ACCESS: u64 = 16;

/// More pieces than this are moved by a loop.
const UNROLLED_PIECES: u64 = 16;

impl Lowerer<'_> {
    pub(super) fn copy(&mut self, to: Path, from: Path, ty: TypeId) {
        if self.on_device() {
            return self.in_pieces(to, Some(from), ty);
        }
        let (from, to) = (self.host_access(&from, AccessKind::Load, ty), self.host_access(&to, AccessKind::Store, ty));
        self.emit(Op::CopyBytes { to, from });
    }

    pub(super) fn zero(&mut self, to: Path, ty: TypeId) {
        if self.on_device() {
            return self.in_pieces(to, None, ty);
        }
        let access = self.host_access(&to, AccessKind::Store, ty);
        self.emit(Op::ZeroBytes { access });
    }

    fn host_access(&mut self, path: &Path, kind: AccessKind, ty: TypeId) -> u32 {
        self.access(
            path,
            kind,
            Piece { size: self.module.types.size(ty), is_whole_scalar: false, ..Piece::whole(Scalar::U8) },
        )
    }

    /// A GPU moves a struct in pieces as wide as its alignment allows.
    fn in_pieces(&mut self, mut to: Path, mut from: Option<Path>, ty: TypeId) {
        let size = self.module.types.size(ty);
        let align = from.iter().fold(to.align, |align, from| align.min(from.align));
        let width = self.module.types.align(ty).min(align).clamp(1, WIDEST_ACCESS);
        if matches!(self.module.types.get(ty), ir::Type::Record(record) if record.fields.is_empty() && size == 1) {
            return;
        }
        if size / width <= UNROLLED_PIECES {
            return (0..size / width).for_each(|_| self.move_piece(&mut to, &mut from, width));
        }
        let (index, top, exit) = (self.meeting_register(Scalar::U32), self.mark(), self.mark());
        for path in from.iter_mut().chain([&mut to]) {
            self.advance(path, Value::Register(index), Scalar::U32, width as i64);
        }
        self.place_mark(top);
        self.move_piece(&mut to, &mut from, width);
        let next = self.binary(BinaryOp::Add, Value::Register(index), Value::Constant(1), Scalar::U32, to.span);
        self.assign(index, next, Scalar::U32, false);
        let end = self.register(Value::Constant(Scalar::U32.normalize(size / width)), Scalar::U32);
        let edge = Edge { counts_up: true, ..self.edge(top) };
        self.emit(Op::Branch { comparison: Comparison::LessU32, when: true, a: index, b: end, edge, site: UNCOUNTED });
        self.place_mark(exit);
    }

    /// Moves `width` bytes, or zeros, and steps both paths past them.
    fn move_piece(&mut self, to: &mut Path, from: &mut Option<Path>, width: u64) {
        let scalar = Piece::part(width).scalar;
        self.with_temporaries(|lowerer| {
            for half in 0..width / scalar.size() {
                let size = if half == 0 { width } else { scalar.size() };
                let piece = Piece { counted: half == 0, ..Piece::part(size) };
                let value = from.as_ref().map_or(Value::Constant(0), |from| lowerer.load_piece(from, piece));
                lowerer.store_piece(to, value, piece);
                from.iter_mut()
                    .chain([&mut *to])
                    .for_each(|path| path.offset = path.offset.wrapping_add_unsigned(scalar.size()));
            }
        });
    }

    pub(super) fn load_packed(&mut self, mut path: Path, scalar: Scalar) -> Value {
        let (piece, bits, span) = (Piece::part(path.align), Piece::part(scalar.size().max(4)).scalar, path.span);
        let mut sum = Value::Constant(0);
        for byte in (0..scalar.size()).step_by(piece.size as usize) {
            let part = self.load_piece(&path, piece);
            let part = self.convert(part, piece.scalar, bits);
            let part = self.binary(BinaryOp::ShiftLeft, part, Value::Constant(8 * byte), bits, span);
            sum = self.binary(BinaryOp::Or, sum, part, bits, span);
            path.offset += piece.size as i64;
        }
        if scalar.size() < 4 { self.convert(sum, bits, scalar) } else { sum }
    }

    pub(super) fn store_packed(&mut self, mut path: Path, value: Value, scalar: Scalar) {
        let (piece, bits) = (Piece::part(path.align), Piece::part(scalar.size().max(4)).scalar);
        for byte in (0..scalar.size()).step_by(piece.size as usize) {
            let part = self.binary(BinaryOp::ShiftRight, value, Value::Constant(8 * byte), bits, path.span);
            let part = self.convert(part, bits, piece.scalar);
            self.store_piece(&path, part, piece);
            path.offset += piece.size as i64;
        }
    }
}
