// The index of `map` and `set`: a treap, which is a search tree by key and a heap by a scattered priority.
#pragma once
#include <detail/associative.h>

namespace std {

template <class T> struct __tree_node : __node<T> {
    __tree_node *left = nullptr, *right = nullptr;
    size_t priority = 0;
    template <class... Arguments> explicit __tree_node(Arguments&&... arguments)
        : __node<T>(std::forward<Arguments>(arguments)...) {}
};

template <class Key, class T, class Seen, class Less> class __search_tree : public __ring<T, Seen, __tree_node<T>> {
public:
    using key_type = Key;
    using iterator = __node_iterator<T, Seen>;
    using const_iterator = __node_iterator<T, const T>;
    using __ring<T, Seen, __tree_node<T>>::begin;
    using __ring<T, Seen, __tree_node<T>>::end;
    __WG_REVERSIBLE
    __WG_ORDERED(__search_tree)

    iterator lower_bound(const Key& key) const { return iterator(first_from(key)); }
    iterator upper_bound(const Key& key) const {
        return iterator(locate(key) == this->anchor ? first_from(key) : locate(key)->next);
    }

protected:
    using Node = __tree_node<T>;

    __link* locate(const Key& key) const {
        __link* found = first_from(key);
        return found == this->anchor || less(key, key_at(static_cast<Node*>(found))) ? this->anchor : found;
    }

    iterator place(Node* node) {
        iterator placed = this->add_node(node, first_from(key_at(node)));
        node->priority = scatter = scatter * 6364136223846793005 + 1442695040888963407;
        Node** slot = &root;
        while (*slot && (*slot)->priority > node->priority)
            slot = less(key_at(node), key_at(*slot)) ? &(*slot)->left : &(*slot)->right;
        // What hung here is split by key into the new node's two sides.
        Node *rest = *slot, **left = &node->left, **right = &node->right;
        *slot = node;
        while (rest) {
            bool goes_right = less(key_at(node), key_at(rest));
            Node**& side = goes_right ? right : left;
            *side = rest;
            side = goes_right ? &rest->left : &rest->right;
            rest = *side;
        }
        *left = *right = nullptr;
        return placed;
    }

    void forget(Node* node) {
        Node** slot = &root;
        while (*slot != node) slot = less(key_at(node), key_at(*slot)) ? &(*slot)->left : &(*slot)->right;
        // Its two sides are zipped together by priority.
        Node *left = node->left, *right = node->right;
        while (left && right) {
            bool left_wins = left->priority > right->priority;
            Node*& winner = left_wins ? left : right;
            *slot = winner;
            slot = left_wins ? &winner->right : &winner->left;
            winner = *slot;
        }
        *slot = left ? left : right;
    }

    void copy_from(const __search_tree& other) { for (const T& item : other) place(new Node(item)); }

    void swap_index(__search_tree& other) {
        this->swap_nodes(other);
        std::swap(root, other.root);
    }

private:
    Node* root = nullptr;
    size_t scatter = 0;
    Less less = Less();

    static const Key& key_at(Node* node) { return std::__key_of<Key>(node->value); }

    __link* first_from(const Key& key) const {
        __link* found = this->anchor;
        for (Node* node = root; node;) {
            bool is_before = less(key_at(node), key);
            if (!is_before) found = node;
            node = is_before ? node->right : node->left;
        }
        return found;
    }
};

}  // namespace std
