//! The bytes of one allocation, in pages that are copied only when written.

use std::ops::Range;
use std::rc::Rc;

use ir::Scalar;

use crate::bits;

pub(super) const PAGE_BITS: u32 = 16;
pub(super) const PAGE_BYTES: usize = 1 << PAGE_BITS;

pub(super) type Bytes = Rc<[u8]>;

pub(super) fn zero_page() -> Bytes {
    vec![0; PAGE_BYTES].into()
}

#[derive(Clone, Debug, Default)]
pub(super) struct Page {
    bytes: Bytes,
    /// How many of them hold no value, and which.
    gaps: u32,
    unwritten: Option<Rc<[u64]>>,
}

impl Page {
    fn of(bytes: Bytes) -> Self {
        Self { bytes, gaps: 0, unwritten: None }
    }

    #[inline(always)]
    fn unwritten(&self) -> Option<&[u64]> {
        if self.gaps == 0 { None } else { self.unwritten.as_deref() }
    }

    /// `N` bytes at an address in this page, unless any of them holds no value.
    #[inline(always)]
    pub fn load<const N: usize>(&self, address: u64) -> Option<u64> {
        let (start, mut bytes) = (address as usize % PAGE_BYTES, [0; 8]);
        bytes[..N].copy_from_slice(self.bytes.get(start..start + N)?);
        if self.gaps != 0 {
            let (word, mask) = bits::of_aligned::<N>(start)?;
            (self.unwritten.as_ref()?.get(word)? & mask == 0).then_some(())?;
        }
        Some(u64::from_le_bytes(bytes))
    }

    /// Changes nothing, and gives `None`, if the page is shared or only some of the bytes hold a value.
    #[inline(always)]
    pub fn store<const N: usize>(&mut self, address: u64, value: u64) -> Option<()> {
        let start = address as usize % PAGE_BYTES;
        let bytes = Rc::get_mut(&mut self.bytes)?.get_mut(start..start + N)?;
        if self.gaps != 0 {
            let (word, mask) = bits::of_aligned::<N>(start)?;
            let gaps = Rc::get_mut(self.unwritten.as_mut()?)?.get_mut(word)?;
            if *gaps & mask != 0 {
                *gaps = Some(*gaps ^ mask).filter(|left| left & mask == 0)?;
                self.gaps -= N as u32;
            }
        }
        bytes.copy_from_slice(&value.to_le_bytes()[..N]);
        Some(())
    }

    /// Gives how many gaps that filled.
    #[inline(always)]
    fn mark_written(&mut self, range: Range<usize>) -> u32 {
        let filled = self.unwritten.as_mut().and_then(own).map_or(0, |unwritten| bits::remove(unwritten, range));
        self.gaps -= filled;
        filled
    }
}

/// The last page is exactly as long as the allocation needs, so a page's own bounds check is the allocation's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pages {
    pages: Vec<Page>,
    /// The sum of the pages' own.
    gaps: u64,
}

impl Pages {
    pub(super) fn zeroed(size: u64, zeros: &Bytes) -> Self {
        let mut pages = vec![Page::of(Rc::clone(zeros)); (size >> PAGE_BITS) as usize];
        let rest = size as usize % PAGE_BYTES;
        pages.extend((rest > 0).then(|| Page::of(zeros[..rest].into())));
        Self { pages, gaps: 0 }
    }

    /// `None` if the range is out of bounds or crosses into another page.
    #[inline(always)]
    pub fn run(&self, offset: i64, length: usize) -> Option<&[u8]> {
        self.rest_of_page(offset)?.get(..length)
    }

    #[inline(always)]
    pub(super) fn rest_of_page(&self, offset: i64) -> Option<&[u8]> {
        let (page, start) = split(offset);
        self.pages.get(page)?.bytes.get(start..)
    }

    /// Lets `work` use the page that holds an offset.
    #[inline(always)]
    pub(super) fn with_page<T>(&mut self, offset: i64, work: impl FnOnce(&mut Page) -> Option<T>) -> Option<T> {
        let page = self.pages.get_mut(split(offset).0)?;
        let (gaps, result) = (page.gaps, work(page));
        self.gaps -= u64::from(gaps - page.gaps);
        result
    }

    /// Leaves it to the caller to [mark](Self::mark_written) what it writes.
    #[inline(always)]
    pub fn run_mut(&mut self, offset: i64, length: usize) -> Option<&mut [u8]> {
        let (page, start) = split(offset);
        own(&mut self.pages.get_mut(page)?.bytes)?.get_mut(start..start + length)
    }

    /// The page that holds an offset, and where it starts. Marking is left to the caller here too.
    #[inline(always)]
    pub fn page_mut(&mut self, offset: i64) -> Option<(i64, &mut [u8])> {
        let (page, start) = split(offset);
        Some((offset - start as i64, own(&mut self.pages.get_mut(page)?.bytes)?))
    }

    #[inline(always)]
    pub fn scalar(&self, offset: i64, scalar: Scalar) -> Option<u64> {
        let (page, start) = split(offset);
        read_scalar(&self.pages.get(page)?.bytes, start, scalar)
    }

    /// Like [`Self::scalar`], but `None` too if any of its bytes holds no value.
    #[inline(always)]
    pub fn written_scalar(&self, offset: i64, scalar: Scalar) -> Option<u64> {
        let (page, start) = split(offset);
        let page = self.pages.get(page)?;
        let value = read_scalar(&page.bytes, start, scalar)?;
        page.unwritten().is_none_or(|it| !bits::any(it, start..start + scalar.size() as usize)).then_some(value)
    }

    #[inline(always)]
    pub fn set_scalar(&mut self, offset: i64, scalar: Scalar, bits: u64) -> Option<()> {
        let (page, start) = split(offset);
        let page = self.pages.get_mut(page)?;
        write_scalar(own(&mut page.bytes)?, start, scalar, bits)?;
        if page.gaps != 0 {
            self.gaps -= u64::from(page.mark_written(start..start + scalar.size() as usize));
        }
        Some(())
    }

    /// Exchanges the page that holds an offset for another. Only the host's hot loop does so, for a while.
    pub(super) fn exchange(&mut self, offset: i64, other: &mut Page) {
        let page = &mut self.pages[split(offset).0];
        self.gaps = self.gaps - u64::from(page.gaps) + u64::from(other.gaps);
        std::mem::swap(page, other);
    }

    #[inline(always)]
    pub fn has_unwritten(&self) -> bool {
        self.gaps != 0
    }

    // The ranges given to the following functions are in bounds.

    pub fn read(&self, offset: u64, out: &mut [u8]) {
        for (at, done, length) in pieces(offset, out.len() as u64) {
            out[done as usize..][..length].copy_from_slice(self.run(at, length).unwrap_or_default());
        }
    }

    pub fn write(&mut self, offset: u64, bytes: &[u8]) {
        for (at, done, length) in pieces(offset, bytes.len() as u64) {
            self.run_mut(at, length).unwrap_or_default().copy_from_slice(&bytes[done as usize..][..length]);
        }
        self.mark_written(offset, bytes.len() as u64);
    }

    pub(super) fn fill(&mut self, offset: u64, size: u64, byte: u8, zeros: &Bytes) {
        for (at, _, length) in pieces(offset, size) {
            if byte == 0 && length == PAGE_BYTES {
                self.replace(split(at).0, Page::of(Rc::clone(zeros)));
            } else {
                self.run_mut(at, length).unwrap_or_default().fill(byte);
            }
        }
        self.mark_written(offset, size);
    }

    fn replace(&mut self, index: usize, page: Page) {
        self.gaps = self.gaps - u64::from(self.pages[index].gaps) + u64::from(page.gaps);
        self.pages[index] = page;
    }

    #[inline]
    pub fn mark_written(&mut self, offset: u64, size: u64) {
        for (at, _, length) in pieces(offset, if self.has_unwritten() { size } else { 0 }) {
            let (page, start) = split(at);
            if self.pages[page].gaps != 0 {
                self.gaps -= u64::from(self.pages[page].mark_written(start..start + length));
            }
        }
    }

    pub fn mark_unwritten(&mut self, offset: u64, size: u64) {
        let mut whole_page: Option<Rc<[u64]>> = None;
        for (at, _, length) in pieces(offset, size) {
            let (page, start) = split(at);
            let page = &mut self.pages[page];
            let added = if length == PAGE_BYTES {
                page.unwritten = Some(Rc::clone(whole_page.get_or_insert_with(|| bits::full(PAGE_BYTES).into())));
                PAGE_BYTES as u32 - page.gaps
            } else {
                let unwritten = page.unwritten.get_or_insert_with(|| vec![0; page.bytes.len().div_ceil(64)].into());
                bits::insert(Rc::make_mut(unwritten), start..start + length)
            };
            page.gaps += added;
            self.gaps += u64::from(added);
        }
    }

    /// The runs of offsets within a range that hold no value, cut at the ends of pages.
    pub fn unwritten(&self, offset: u64, size: u64) -> impl Iterator<Item = Range<u64>> {
        pieces(offset, size).flat_map(|(at, _, length)| {
            let (page, start) = split(at);
            let first = at as u64 - start as u64;
            let runs =
                self.pages[page].unwritten().into_iter().flat_map(move |it| bits::runs(it, start..start + length));
            runs.map(move |run| first + run.start as u64..first + run.end as u64)
        })
    }

    #[inline]
    pub fn is_written(&self, offset: u64, size: u64) -> bool {
        pieces(offset, size).all(|(at, _, length)| {
            let (page, start) = split(at);
            self.pages[page].unwritten().is_none_or(|it| !bits::any(it, start..start + length))
        })
    }

    /// The pages that hold a range, and the range's offset in them.
    pub(super) fn share(&self, offset: u64, size: u64) -> (Self, u64) {
        let (first, start) = split(offset as i64);
        let pages = self.pages[first..(offset + size).div_ceil(PAGE_BYTES as u64) as usize].to_vec();
        (Self { gaps: pages.iter().map(|page| u64::from(page.gaps)).sum(), pages }, start as u64)
    }

    /// Whole pages that line up are shared instead of copied.
    pub(super) fn copy_from(&mut self, offset: u64, source: &Self, source_offset: u64, size: u64) {
        for (at, done, length) in pieces(source_offset, size) {
            let target = offset + done;
            if length == PAGE_BYTES && split(target as i64).1 == 0 {
                self.replace(split(target as i64).0, source.pages[split(at).0].clone());
                continue;
            }
            self.write(target, source.run(at, length).unwrap_or_default());
            for run in source.unwritten(at as u64, length as u64) {
                self.mark_unwritten(target + (run.start - at as u64), run.end - run.start);
            }
        }
    }

    /// Bytes in pages that `other` does not hold at the same place.
    pub(super) fn bytes_apart_from(&self, other: &Self, zeros: &Bytes) -> u64 {
        let is_shared = |index: usize, bytes: &Bytes| {
            Rc::ptr_eq(bytes, zeros) || other.pages.get(index).is_some_and(|theirs| Rc::ptr_eq(bytes, &theirs.bytes))
        };
        let apart = self.pages.iter().enumerate().filter(|(index, page)| !is_shared(*index, &page.bytes));
        apart.map(|(_, page)| (page.bytes.len() + page.unwritten.as_deref().map_or(0, size_of_val)) as u64).sum()
    }
}

#[inline(always)]
pub(crate) fn read_scalar(bytes: &[u8], at: usize, scalar: Scalar) -> Option<u64> {
    let rest = bytes.get(at..)?;
    Some(match scalar.size() {
        4 => u32::from_le_bytes(*rest.first_chunk()?).into(),
        8 => u64::from_le_bytes(*rest.first_chunk()?),
        2 => scalar.normalize(u16::from_le_bytes(*rest.first_chunk()?).into()),
        _ => scalar.normalize((*rest.first()?).into()),
    })
}

#[inline(always)]
pub(crate) fn write_scalar(bytes: &mut [u8], at: usize, scalar: Scalar, bits: u64) -> Option<()> {
    let rest = bytes.get_mut(at..)?;
    match scalar.size() {
        4 => *rest.first_chunk_mut()? = (bits as u32).to_le_bytes(),
        8 => *rest.first_chunk_mut()? = bits.to_le_bytes(),
        2 => *rest.first_chunk_mut()? = (bits as u16).to_le_bytes(),
        _ => *rest.first_mut()? = bits as u8,
    }
    Some(())
}

/// `Rc::make_mut`, with the usual case of a page that is not shared kept inline.
#[inline(always)]
fn own<T: Clone>(page: &mut Rc<[T]>) -> Option<&mut [T]> {
    if Rc::strong_count(page) > 1 {
        unshare(page);
    }
    Rc::get_mut(page)
}

#[cold]
#[inline(never)]
fn unshare<T: Clone>(page: &mut Rc<[T]>) {
    Rc::make_mut(page);
}

#[inline(always)]
pub(crate) fn is_in_one_page(offset: i64, length: u64) -> bool {
    split(offset).1 as u64 + length <= PAGE_BYTES as u64
}

/// A negative offset gives a page number that no allocation has.
#[inline(always)]
fn split(offset: i64) -> (usize, usize) {
    ((offset >> PAGE_BITS) as usize, offset as usize % PAGE_BYTES)
}

/// Cuts a range at page boundaries: each piece's offset, the bytes before it, and its length.
#[inline(always)]
fn pieces(offset: u64, size: u64) -> impl Iterator<Item = (i64, u64, usize)> {
    let mut done = 0;
    std::iter::from_fn(move || {
        let at = (offset + done) as i64;
        let length = (size - done).min((PAGE_BYTES - split(at).1) as u64);
        done += length;
        (length > 0).then_some((at, done - length, length as usize))
    })
}
