// The .out files of the std_ programs are what g++ 12 with libstdc++ prints.
#include <array>
#include <cstdio>
#include <string>
#include <vector>

template <class Range> void show(const char* label, const Range& items) {
    printf("%s:", label);
    for (const auto& item : items) printf(" %g", (double)item);
    printf("\n");
}

struct Counted {
    static int alive;
    int id;
    Counted(int id = -1) : id(id) { alive++; }
    Counted(const Counted& other) : id(other.id) { alive++; }
    Counted& operator=(const Counted&) = default;
    ~Counted() { alive--; }
};
int Counted::alive = 0;

template <class T> struct Loud {
    using value_type = T;
    T* allocate(size_t count) { printf("allocate %zu\n", count); return (T*)malloc(count * sizeof(T)); }
    void deallocate(T* items, size_t count) { printf("deallocate %zu\n", count); free(items); }
};

int main() {
    std::vector<int> v;
    for (int i = 0; i < 9; i++) {
        v.push_back(i * i);
        printf("%zu ", v.capacity());
    }
    v.insert(v.begin() + 1, {7, 8});
    v.insert(v.end(), 2, 5);
    v.insert(v.begin(), v.back());
    v.erase(v.begin() + 4, v.end() - 5);
    v.erase(--v.end());
    show("edited", v);
    show("reversed", std::vector<float>(v.rbegin(), v.rend()));
    show("two fives", std::vector<int>(2, 5));
    show("two and five", std::vector<int>{2, 5});
    std::vector<double> zeros(3), filled(7, 1.5);
    zeros.resize(5, 2);
    show("zeros", zeros);
    show("filled", filled);
    filled.assign(2, 4);
    zeros = filled;
    printf("%d %d %g\n", zeros == filled, v < std::vector<int>{6}, zeros.at(1));
    auto taken = std::move(filled);
    printf("%zu %zu %d\n", taken.size(), filled.size(), taken.cbegin() == taken.begin());

    std::vector<std::vector<int>> grid(2, std::vector<int>(3, 1));
    grid[1][2] = 9;
    grid.push_back(grid[1]);
    for (auto& row : grid) show("row", row);
    {
        std::vector<Counted> objects(2);
        for (int i = 0; i < 5; i++) objects.emplace_back(i);
        objects.erase(objects.begin());
        objects.pop_back();
        printf("%d alive, last %d, second %d\n", Counted::alive, objects.back().id, (objects.begin() + 1)->id);
    }
    printf("%d alive\n", Counted::alive);
    std::vector<std::string> words{"a", "b"};
    words.insert(words.begin() + 1, "between");
    printf("%s %s\n", words[1].c_str(), words[2].c_str());
    std::vector<short, Loud<short>> loud(2);
    loud.push_back(1);

    std::array<int, 3> a = {3, 1, 2}, b{};
    b.fill(4);
    a.swap(b);
    auto [x, y, z] = b;
    constexpr std::array<int, 2> sizes{{5, 6}};
    static_assert(sizes[1] + sizes.size() == 8 && sizeof a == 12, "");
    printf("%d %d %d %d %d %zu\n", x, y, z, a.back(), a != b, std::size(a));
}
