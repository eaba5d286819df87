// The index of `unordered_map` and `unordered_set`.
//
// Programs print these in iteration order, so it is libstdc++'s: a bucket's items lie together, a new item goes first
// in its bucket, a new bucket goes first of all, and the number of buckets follows the same primes.
#pragma once
#include <detail/associative.h>
#include <vector>

namespace std {

template <class Key, class T, class Seen, class Hash, class Same> class __hash_table
    : public __ring<T, Seen, __node<T>> {
public:
    using key_type = Key;
    size_t bucket_count() const { return firsts.size(); }
    void reserve(size_t) {}

    friend bool operator==(const __hash_table& a, const __hash_table& b) {
        for (const T& item : a) {
            __link* found = b.locate(std::__key_of<Key>(item));
            if (found == b.anchor || !(static_cast<__node<T>*>(found)->value == item)) return false;
        }
        return a.size() == b.size();
    }

    friend bool operator!=(const __hash_table& a, const __hash_table& b) { return !(a == b); }

protected:
    using Node = __node<T>;

    __link* locate(const Key& key) const {
        size_t bucket = bucket_of(key);
        for (__link* at = firsts[bucket]; at && is_in(bucket, at); at = at->next)
            if (Same()(key_at(at), key)) return at;
        return this->anchor;
    }

    __node_iterator<T, Seen> place(Node* node) {
        if (this->length == firsts.size() || firsts.size() == 1) grow();
        __node_iterator<T, Seen> placed = this->add_node(node, this->anchor);
        move_to_bucket(node);
        return placed;
    }

    void forget(Node* node) {
        size_t bucket = bucket_of(key_at(node));
        if (firsts[bucket] == node) firsts[bucket] = is_in(bucket, node->next) ? node->next : nullptr;
    }

    void copy_from(const __hash_table& other) {
        firsts.assign(other.firsts.size(), nullptr);
        for (const T& item : other) {
            __link*& first = firsts[bucket_of(std::__key_of<Key>(item))];
            __link* added = this->add_node(new Node(item), this->anchor).__at;
            if (!first) first = added;
        }
    }

    void swap_index(__hash_table& other) {
        this->swap_nodes(other);
        firsts.swap(other.firsts);
    }

private:
    vector<__link*> firsts = vector<__link*>(1);

    static const Key& key_at(__link* node) { return std::__key_of<Key>(static_cast<Node*>(node)->value); }
    size_t bucket_of(const Key& key) const { return Hash()(key) % firsts.size(); }
    bool is_in(size_t bucket, __link* node) const { return node != this->anchor && bucket_of(key_at(node)) == bucket; }

    void move_to_bucket(__link* node) {
        __link*& first = firsts[bucket_of(key_at(node))];
        node->unlink();
        node->insert_before(first ? first : this->anchor->next);
        first = node;
    }

    void grow() {
        const size_t primes[] = {13,    29,    59,    127,    257,    541,    1109,    2357,    5087,    10273,
                                 20753, 42043, 85229, 172933, 351061, 712697, 1447153, 2938679, 5967347, 12117689};
        size_t buckets = 2 * firsts.size() + 1;
        for (size_t prime : primes)
            if (prime > firsts.size()) { buckets = prime; break; }
        firsts.assign(buckets, nullptr);
        for (__link *node = this->anchor->next, *next; node != this->anchor; node = next) {
            next = node->next;
            move_to_bucket(node);
        }
    }
};

}  // namespace std
