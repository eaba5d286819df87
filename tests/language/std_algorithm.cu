#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <vector>

using Ints = std::vector<int>;

void show(const char* label, const Ints& items) {
    printf("%s:", label);
    for (int item : items) printf(" %d", item);
    printf("\n");
}

int main() {
    Ints start(50);
    generate(begin(start), end(start), [] { return rand() % 100; });
    auto by_tens = [](int a, int b) { return a / 10 < b / 10; };
    auto is_odd = [](int a) { return a % 2 == 1; };
    auto after = [&](const char* label, auto change) {
        Ints v = start;
        change(v);
        show(label, v);
    };
    after("sort", [&](Ints& v) { std::sort(v.begin(), v.end(), by_tens); });
    after("descending", [&](Ints& v) { std::sort(v.rbegin(), v.rend()); });
    after("stable", [&](Ints& v) { std::stable_sort(v.begin(), v.end(), by_tens); });
    after("partial", [&](Ints& v) { std::partial_sort(v.begin(), v.begin() + 8, v.end(), by_tens); });
    after("nth", [&](Ints& v) { std::nth_element(v.begin(), v.begin() + 25, v.end()); });
    after("heap", [&](Ints& v) { std::make_heap(v.begin(), v.end(), std::greater<int>()); });
    after("partition", [&](Ints& v) { std::partition(v.begin(), v.end(), is_odd); });
    after("stable partition", [&](Ints& v) { std::stable_partition(v.begin(), v.end(), is_odd); });
    after("remove", [&](Ints& v) { v.erase(std::remove_if(v.begin(), v.end(), is_odd), v.end()); });
    after("rotate", [&](Ints& v) { v.erase(std::rotate(v.begin(), v.begin() + 40, v.end()), v.end()); });
    after("scan", [&](Ints& v) { std::partial_sum(v.begin(), v.end(), v.begin()); });
    after("exclusive", [&](Ints& v) { std::exclusive_scan(v.begin(), v.end(), v.begin(), 5); });
    after("difference", [&](Ints& v) { std::adjacent_difference(v.begin(), v.end(), v.begin()); });
    after("sum", [&](Ints& v) { std::transform(v.begin(), v.end(), v.rbegin(), v.begin(), std::plus<>()); });

    Ints v = start, odd;
    std::copy_if(v.begin(), v.end(), std::back_inserter(odd), is_odd);
    std::sort(odd.begin(), odd.end());
    odd.erase(std::unique(odd.begin(), odd.end()), odd.end());
    show("odd", odd);
    auto [least, most] = std::minmax_element(v.begin(), v.end(), by_tens);
    printf("%d %d %td\n", *least, *most, std::max_element(v.begin(), v.end(), by_tens) - v.begin());
    printf("%td %td %d\n", std::lower_bound(odd.begin(), odd.end(), 35) - odd.begin(),
           std::upper_bound(odd.begin(), odd.end(), 35) - odd.begin(), std::binary_search(odd.begin(), odd.end(), 36));
    printf("%td %d %d %d\n", std::count(v.begin(), v.end(), 62), std::all_of(odd.begin(), odd.end(), is_odd),
           std::is_sorted(v.begin(), v.end()), std::find(v.begin(), v.end(), -1) == v.end());
    printf("%d %d %d %d %d\n", std::min({4, 2, 8}), std::clamp(12, 0, 9), std::gcd(12, -18), std::lcm(4, 6),
           std::inner_product(v.begin(), v.end(), v.begin(), 0));

    float parts[37];
    std::iota(parts, parts + 37, 0.1f);
    printf("%.9g %.9g %d\n", std::accumulate(parts, parts + 37, 1e4f), std::reduce(parts, parts + 37, 1e4f),
           std::accumulate(std::begin(parts), std::end(parts), 0));
    std::fill_n(v.begin(), 11, 3);
    std::copy(parts, parts + 3, v.begin() + 1);
    v.resize(13);
    show("filled", v);
    Ints order{1, 2, 2, 3};
    while (std::next_permutation(order.begin(), order.end())) printf("%d%d%d ", order[0], order[1], order[2]);
    show("first again", order);
}
