// Heaps and sorts. Equal items end up in the order in which libstdc++ leaves them, since programs print that order.
#pragma once
#include <detail/function_objects.h>
#include <iterator>

namespace std {

template <class At, class T, class Less> void __sift_up(At heap, ptrdiff_t hole, ptrdiff_t top, T value, Less& less) {
    for (; hole > top && less(heap[(hole - 1) / 2], value); hole = (hole - 1) / 2)
        heap[hole] = std::move(heap[(hole - 1) / 2]);
    heap[hole] = std::move(value);
}

// Moves the hole down to a leaf, then the value up from there.
template <class At, class T, class Less> void __sift(At heap, ptrdiff_t top, ptrdiff_t size, T value, Less& less) {
    ptrdiff_t hole = top;
    for (ptrdiff_t child; (child = 2 * hole + 1) < size; hole = child) {
        if (child + 1 < size && !less(heap[child + 1], heap[child])) child++;
        heap[hole] = std::move(heap[child]);
    }
    std::__sift_up(heap, hole, top, std::move(value), less);
}

// Swaps the top of the heap with an item outside it.
template <class At, class Less> void __replace_top(At first, At last, At outside, Less& less) {
    auto value = std::move(*outside);
    *outside = std::move(*first);
    std::__sift(first, 0, last - first, std::move(value), less);
}

template <class At, class Less = less<>> void push_heap(At first, At last, Less less = Less()) {
    std::__sift_up(first, last - first - 1, 0, std::move(last[-1]), less);
}

template <class At, class Less = less<>> void pop_heap(At first, At last, Less less = Less()) {
    if (last - first > 1) std::__replace_top(first, last - 1, last - 1, less);
}

template <class At, class Less = less<>> void make_heap(At first, At last, Less less = Less()) {
    for (ptrdiff_t top = (last - first) / 2; top-- > 0;)
        std::__sift(first, top, last - first, std::move(first[top]), less);
}

template <class At, class Less = less<>> void sort_heap(At first, At last, Less less = Less()) {
    for (; last - first > 1; --last) std::pop_heap(first, last, less);
}

template <class At, class Less = less<>> void partial_sort(At first, At middle, At last, Less less = Less()) {
    std::make_heap(first, middle, less);
    for (At at = middle; at < last; ++at)
        if (less(*at, *first)) std::__replace_top(first, middle, at, less);
    std::sort_heap(first, middle, less);
}

template <class At, class Less> void __insertion_sort(At first, At last, Less& less) {
    for (At next = first; next != last; ++next) {
        auto value = std::move(*next);
        At hole = next;
        for (; hole != first && less(value, hole[-1]); --hole) *hole = std::move(hole[-1]);
        *hole = std::move(value);
    }
}

// Splits the range around the median of its second, middle and last items.
template <class At, class Less> At __split(At first, At last, Less& less) {
    At a = first + 1, b = first + (last - first) / 2, c = last - 1;
    if (less(*a, *b)) std::iter_swap(first, less(*b, *c) ? b : less(*a, *c) ? c : a);
    else std::iter_swap(first, less(*a, *c) ? a : less(*b, *c) ? c : b);
    for (At low = first + 1;; ++low) {
        while (less(*low, *first)) ++low;
        do --last; while (less(*first, *last));
        if (!(low < last)) return low;
        std::iter_swap(low, last);
    }
}

template <class At, class Less> void __introsort(At first, At last, int splits, Less& less) {
    while (last - first > 16) {
        if (splits-- == 0) return std::partial_sort(first, last, last, less);
        At cut = std::__split(first, last, less);
        std::__introsort(cut, last, splits, less);
        last = cut;
    }
    std::__insertion_sort(first, last, less);
}

template <class At, class Less = less<>> void sort(At first, At last, Less less = Less()) {
    int splits = 0;
    for (ptrdiff_t size = last - first; size > 1; size /= 2) splits += 2;
    std::__introsort(std::__raw(first), std::__raw(last), splits, less);
}

template <class At, class Less = less<>> void nth_element(At first, At nth, At last, Less less = Less()) {
    if (nth == last) return;
    while (last - first > 3) {
        At cut = std::__split(first, last, less);
        (cut <= nth ? first : last) = cut;
    }
    std::__insertion_sort(first, last, less);
}

template <class At, class T, class Less> void __merge_sort(At first, At last, T* spare, Less& less) {
    if (last - first <= 8) return std::__insertion_sort(first, last, less);
    At right = first + (last - first) / 2;
    std::__merge_sort(first, right, spare, less);
    std::__merge_sort(right, last, spare, less);
    T* end = spare;
    for (At at = first; at != right; ++at) new (end++) T(std::move(*at));
    for (T* left = spare; left != end; ++first)
        *first = right != last && less(*right, *left) ? std::move(*right++) : std::move(*left++);
    while (end != spare) (--end)->~T();
}

template <class At, class Less = less<>> void stable_sort(At first, At last, Less less = Less()) {
    auto spare = (__value_of<At>*)malloc((last - first) / 2 * sizeof *first);
    std::__merge_sort(std::__raw(first), std::__raw(last), spare, less);
    free(spare);
}

}  // namespace std
