// What maps and sets do on top of an index that finds, places and forgets nodes.
#pragma once
#include <detail/linked_nodes.h>

namespace std {

template <class Key> const Key& __key_of(const Key& item) { return item; }
template <class Key, class Mapped> const Key& __key_of(const pair<const Key, Mapped>& item) { return item.first; }

template <class Index> class __keyed : public Index {
public:
    using iterator = typename Index::iterator;
    using const_iterator = typename Index::const_iterator;
    using key_type = typename Index::key_type;
    using value_type = typename Index::value_type;

    iterator find(const key_type& key) { return iterator(this->locate(key)); }
    const_iterator find(const key_type& key) const { return const_iterator(this->locate(key)); }
    size_t count(const key_type& key) const { return this->locate(key) != this->anchor; }

    template <class... Arguments> pair<iterator, bool> emplace(Arguments&&... arguments) {
        auto node = new typename Index::Node(std::forward<Arguments>(arguments)...);
        __link* existing = this->locate(std::__key_of<key_type>(node->value));
        if (existing == this->anchor) return pair<iterator, bool>(this->place(node), true);
        delete node;
        return pair<iterator, bool>(iterator(existing), false);
    }

    pair<iterator, bool> insert(value_type item) { return emplace(std::move(item)); }
    template <class In> void insert(In first, In last) { for (; first != last; ++first) emplace(*first); }

    iterator erase(const_iterator at) {
        this->forget(static_cast<typename Index::Node*>(at.__at));
        return this->delete_node(at.__at);
    }

    size_t erase(const key_type& key) {
        const_iterator at = find(key);
        if (at.__at == this->anchor) return 0;
        erase(at);
        return 1;
    }

    void clear() { while (this->length) erase(const_iterator(this->begin())); }
};

template <class Index, class Mapped> class __mapping : public __keyed<Index> {
    using Key = typename Index::key_type;

public:
    using mapped_type = Mapped;

    Mapped& operator[](const Key& key) {
        auto at = this->find(key);
        return (at == this->end() ? this->emplace(key, Mapped()).first : at)->second;
    }

    Mapped& at(const Key& key) {
        if (!this->count(key)) std::__terminate_with("out_of_range", "map::at");
        return this->find(key)->second;
    }

    const Mapped& at(const Key& key) const { return const_cast<__mapping*>(this)->at(key); }
};

#define __WG_KEYED(Self, ...)                                                              \
    Self() {}                                                                              \
    template <class In> Self(In first, In last) { this->insert(first, last); }             \
    Self(initializer_list<__VA_ARGS__> items) { this->insert(items.begin(), items.end()); } \
    Self(const Self& other) { this->copy_from(other); }                                    \
    Self(Self&& other) noexcept { swap(other); }                                           \
    Self& operator=(Self other) { swap(other); return *this; }                             \
    void swap(Self& other) { this->swap_index(other); }

}  // namespace std
