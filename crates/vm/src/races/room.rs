//! Keeps the stamps of global memory within a multiple of the program's own memory.

use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::page::Page;
use super::shadow::Shadow;

/// Packs pages. If that leaves less than `wanted` bytes, gives up those at the end of the largest arrays, and then
/// gives true.
#[cold]
pub(super) fn make_room(shadows: &mut FxHashMap<u64, Shadow>, left: &mut i64, wanted: i64) -> bool {
    for page in shadows.values_mut().flat_map(Shadow::pages) {
        if let Some(packed) = page.pack() {
            *left += page.stamp_bytes() - packed.stamp_bytes();
            *page = Rc::new(packed);
        }
    }
    if *left >= wanted {
        return false;
    }
    // The table's own order differs between platforms.
    let mut largest_first: BinaryHeap<_> = shadows.iter().map(|(&start, it)| (it.size(), start)).collect();
    while let Some(shadow) = largest_first.pop().and_then(|(_, start)| shadows.get_mut(&start)) {
        for page in shadow.pages().rev() {
            if *left >= wanted {
                return true;
            }
            *left += std::mem::replace(page, Rc::new(Page::dropped())).stamp_bytes();
        }
    }
    true
}
