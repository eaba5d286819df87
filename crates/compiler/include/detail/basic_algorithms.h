// The algorithms that nvcc's own headers bring into every program.
#pragma once
#include <utility>

namespace std {

template <class T> constexpr const T& min(const T& a, const T& b) { return b < a ? b : a; }
template <class T> constexpr const T& max(const T& a, const T& b) { return a < b ? b : a; }
template <class T, class Less> constexpr const T& min(const T& a, const T& b, Less less) { return less(b, a) ? b : a; }
template <class T, class Less> constexpr const T& max(const T& a, const T& b, Less less) { return less(a, b) ? b : a; }

// The pointer inside a vector's iterator, and any other iterator as it is. Long loops run faster on it.
template <class T> class __array_iterator;
template <class Iterator> constexpr Iterator __raw(Iterator at) { return at; }
template <class T> constexpr T* __raw(__array_iterator<T> at) { return at.base(); }

template <class Iterator, class = void> struct __can_jump : false_type {};
template <class Iterator>
struct __can_jump<Iterator, void_t<decltype(std::declval<Iterator>() - std::declval<Iterator>())>> : true_type {};

template <class Iterator> constexpr ptrdiff_t distance(Iterator first, Iterator last) {
    if constexpr (__can_jump<Iterator>::value) {
        return last - first;
    } else {
        ptrdiff_t count = 0;
        for (; first != last; ++first) count++;
        return count;
    }
}

template <class In, class Out> Out copy(In first, In last, Out out) {
    auto from = std::__raw(first), end = std::__raw(last);
    auto to = std::__raw(out);
    using Item = remove_pointer_t<decltype(to)>;
    if constexpr (is_pointer_v<decltype(to)> && __one_of<decltype(from), Item*, const Item*> && __is_trivial(Item)) {
        if (from != end) memmove(to, from, (end - from) * sizeof(Item));
        return out + (end - from);
    } else {
        for (; from != end; ++from, ++to) *to = *from;
        return Out(to);
    }
}

template <class Out, class T> void fill(Out first, Out last, const T& value) {
    auto to = std::__raw(first), end = std::__raw(last);
    if constexpr (is_pointer_v<decltype(to)> && __is_trivial(remove_pointer_t<decltype(to)>)) {
        if (to == end) return;
        *to = value;
        // Each copy doubles the part that is filled.
        for (ptrdiff_t done = 1, count = end - to; done < count; done *= 2)
            memcpy(to + done, to, (done < count - done ? done : count - done) * sizeof *to);
    } else {
        for (; to != end; ++to) *to = value;
    }
}

template <class Out, class Count, class T> Out fill_n(Out out, Count count, const T& value) {
    if constexpr (__can_jump<Out>::value) {
        if (count <= 0) return out;
        std::fill(out, out + count, value);
        return out + count;
    } else {
        for (; count > 0; --count, ++out) *out = value;
        return out;
    }
}

template <class A, class B, class Same> bool equal(A first, A last, B other, Same same) {
    for (; first != last; ++first, ++other)
        if (!same(*first, *other)) return false;
    return true;
}

template <class A, class B> bool equal(A first, A last, B other) {
    for (; first != last; ++first, ++other)
        if (!(*first == *other)) return false;
    return true;
}

template <class A, class B> bool equal(A first, A last, B other, B other_last) {
    return std::distance(first, last) == std::distance(other, other_last) && std::equal(first, last, other);
}

template <class A, class B> bool lexicographical_compare(A first, A last, B other, B other_last) {
    for (; first != last && other != other_last; ++first, ++other) {
        if (*first < *other) return true;
        if (*other < *first) return false;
    }
    return other != other_last;
}

template <class In, class Out> Out move(In first, In last, Out out) {
    for (; first != last; ++first, ++out) *out = std::move(*first);
    return out;
}

template <class In, class Out> Out move_backward(In first, In last, Out end) {
    while (first != last) *--end = std::move(*--last);
    return end;
}

template <class A, class B> void iter_swap(A a, B b) { swap(*a, *b); }

}  // namespace std
