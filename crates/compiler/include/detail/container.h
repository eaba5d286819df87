// What the containers have in common.
#pragma once
#include <cstdio>
#include <iterator>

namespace std {

// Ends the program as an exception that nothing catches would.
inline void __terminate_with(const char* type, const char* what) {
    fprintf(stderr, "terminate called after throwing an instance of 'std::%s'\n  what():  %s\n", type, what);
    abort();
}

inline size_t __checked_index(size_t index, size_t size) {
    if (index >= size) {
        char what[96];
        snprintf(what, sizeof what, "index %zu is not below the size, %zu", index, size);
        std::__terminate_with("out_of_range", what);
    }
    return index;
}

template <class T> struct allocator {
    using value_type = T;
    allocator() = default;
    template <class Other> allocator(const allocator<Other>&) {}
    T* allocate(size_t count) { return (T*)operator new(count * sizeof(T)); }
    void deallocate(T* items, size_t) { operator delete(items); }
};

// Tells `(first, last)` from `(count, value)`.
template <class Iterator> using __if_iterator = enable_if_t<!is_arithmetic_v<Iterator> && !__is_enum(Iterator)>;

// The members that follow from `begin`, `end` and `size`.
#define __WG_CONTAINER(T)                                    \
    using value_type = T;                                    \
    using size_type = size_t;                                \
    using difference_type = ptrdiff_t;                       \
    using reference = value_type&;                           \
    using const_reference = const value_type&;               \
    using pointer = value_type*;                             \
    using const_pointer = const value_type*;                 \
    bool empty() const { return size() == 0; }               \
    const_iterator cbegin() const { return begin(); }        \
    const_iterator cend() const { return end(); }

#define __WG_REVERSIBLE                                                             \
    using reverse_iterator = std::reverse_iterator<iterator>;                       \
    using const_reverse_iterator = std::reverse_iterator<const_iterator>;           \
    reverse_iterator rbegin() { return reverse_iterator(end()); }                   \
    reverse_iterator rend() { return reverse_iterator(begin()); }                   \
    const_reverse_iterator rbegin() const { return const_reverse_iterator(end()); } \
    const_reverse_iterator rend() const { return const_reverse_iterator(begin()); } \
    const_reverse_iterator crbegin() const { return rbegin(); }                     \
    const_reverse_iterator crend() const { return rend(); }

// The members that follow from `operator[]`.
#define __WG_INDEXED(specifier)                                                                         \
    specifier reference front() { return (*this)[0]; }                                                  \
    specifier reference back() { return (*this)[size() - 1]; }                                          \
    specifier const_reference front() const { return (*this)[0]; }                                      \
    specifier const_reference back() const { return (*this)[size() - 1]; }                              \
    reference at(size_t index) { return (*this)[std::__checked_index(index, size())]; }                 \
    const_reference at(size_t index) const { return (*this)[std::__checked_index(index, size())]; }

#define __WG_ORDERED(Self)                                                                  \
    friend bool operator==(const Self& a, const Self& b) {                                  \
        return a.size() == b.size() && std::equal(a.begin(), a.end(), b.begin());           \
    }                                                                                       \
    friend bool operator<(const Self& a, const Self& b) {                                   \
        return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end());        \
    }                                                                                       \
    __WG_COMPARISONS(friend, const Self&, const Self&)

}  // namespace std
