// The ring of nodes through which lists, maps and sets are iterated.
#pragma once
#include <detail/container.h>
#include <detail/function_objects.h>

namespace std {

struct __link {
    __link *previous = this, *next = this;

    void insert_before(__link* other) {
        previous = other->previous;
        next = other;
        previous->next = other->previous = this;
    }

    void unlink() {
        previous->next = next;
        next->previous = previous;
    }
};

template <class T> struct __node : __link {
    T value;
    template <class... Arguments> explicit __node(Arguments&&... arguments)
        : value(std::forward<Arguments>(arguments)...) {}
};

// `Seen` is `T` or `const T`.
template <class T, class Seen> struct __node_iterator {
    __link* __at;

    using reference = Seen&;
    explicit __node_iterator(__link* at = nullptr) : __at(at) {}
    template <class Other, class = enable_if_t<__is_same(const Other, Seen)>>
    __node_iterator(__node_iterator<T, Other> other) : __at(other.__at) {}

    Seen& operator*() const { return static_cast<__node<T>*>(__at)->value; }
    __node_iterator& operator++() { __at = __at->next; return *this; }
    __node_iterator& operator--() { __at = __at->previous; return *this; }
    __WG_STEPPING_ITERATOR(__node_iterator, __at)
};

// Owns its nodes, each a `Node`. The ring's anchor lives on the heap, so that iterators outlive a move.
template <class T, class Seen, class Node> class __ring {
public:
    using iterator = __node_iterator<T, Seen>;
    using const_iterator = __node_iterator<T, const T>;
    __WG_CONTAINER(T)

    __ring() {}
    __ring(const __ring&) = delete;
    ~__ring() { delete_nodes(); delete anchor; }
    iterator begin() { return iterator(anchor->next); }
    iterator end() { return iterator(anchor); }
    const_iterator begin() const { return const_iterator(anchor->next); }
    const_iterator end() const { return const_iterator(anchor); }
    size_t size() const { return length; }

protected:
    __link* anchor = new __link;
    size_t length = 0;

    iterator add_node(Node* node, __link* before) {
        node->insert_before(before);
        length++;
        return iterator(node);
    }

    iterator delete_node(__link* node) {
        iterator next(node->next);
        node->unlink();
        length--;
        delete static_cast<Node*>(node);
        return next;
    }

    void delete_nodes() { while (length) delete_node(anchor->next); }

    void swap_nodes(__ring& other) {
        std::swap(anchor, other.anchor);
        std::swap(length, other.length);
    }
};

}  // namespace std
