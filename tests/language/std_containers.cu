#include <algorithm>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <iterator>
#include <list>
#include <map>
#include <queue>
#include <set>
#include <stack>
#include <unordered_map>
#include <unordered_set>
using namespace std;

template <class Range> void show(const Range& items) {
    copy(items.begin(), items.end(), ostream_iterator<int>(cout, " "));
    cout << "(" << items.size() << ")\n";
}

int main() {
    set<int, greater<int>> ordered;
    unordered_set<int> hashed;
    for (int i = 0; i < 300; i++) {
        int key = rand() % 90;
        if (i % 3 == 2) ordered.erase(key), hashed.erase(key);
        else ordered.insert(key), hashed.insert(key);
    }
    show(ordered);
    show(unordered_set<int>(hashed));
    cout << *ordered.lower_bound(50) << ' ' << *ordered.upper_bound(*ordered.begin()) << ' ' << *ordered.rbegin() << '\n';

    map<string, int> counts{{"warp", 1}};
    unordered_map<string, int> unordered;
    for (const char* word : {"thread", "block", "warp", "cooperative group", "block", "grid"}) counts[word]++, unordered[word]++;
    cout << counts.insert({"warp", 9}).second << counts.at("warp") << counts.count("lane") << '\n';
    counts.erase(counts.find("grid"));
    for (const auto& [word, count] : counts) cout << word << '=' << count << ' ';
    for (auto at = unordered.begin(); at != unordered.end(); ++at) cout << at->first << ':' << at->second << ' ';

    deque<int> ends;
    list<int> chain{1, 2, 3};
    for (int i = 0; i < 20; i++) i % 2 ? ends.push_back(i) : ends.push_front(i);
    ends.pop_front();
    show(ends);
    sort(ends.begin(), ends.end());
    show(ends);
    chain.insert(next(chain.begin()), 7);
    chain.push_front(chain.back());
    chain.remove(2);
    show(chain);

    queue<int> line;
    stack<int> pile;
    priority_queue<int, vector<int>, greater<int>> smallest;
    for (int value : {5, 1, 4, 2}) line.push(value), pile.push(value), smallest.push(value);
    for (; !line.empty(); line.pop(), pile.pop(), smallest.pop()) cout << line.front() << pile.top() << smallest.top() << ' ';
    cout << endl;
}
