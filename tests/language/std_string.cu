#include <iomanip>
#include <iostream>
#include <sstream>
#include <string>
using namespace std;

int main() {
    string s = "warp";
    s += ' ';
    s = s + "size " + to_string(32) + '/' + to_string(1.5);
    s.insert(0, "a ").append(2, '!').replace(2, 4, "wave");
    cout << s << ' ' << s.size() << '\n';
    s += s;
    s.erase(5, 20).erase(s.begin());
    cout << s << '|' << s.substr(2, 3) << '|' << string(3, 'x') << string("abc", 2) << string(s.rbegin(), s.rend()) << '\n';
    cout << s.find("ze") << ' ' << s.rfind('0') << ' ' << s.find_first_of("0123") << ' ' << s.find_last_not_of("!") << ' '
         << (s.find("none") == string::npos) << ' ' << string().find("") << ' ' << string().rfind('a') << '\n';
    cout << ("abc"s < "abd") << ("b" > "abc"s) << (s == s.c_str()) << (string() != "") << s.empty() << '\n';
    size_t used;
    cout << stoi("  -42px", &used) << ' ' << stod("2.5e3") << ' ' << stoul("ff", nullptr, 16) << ' ' << stof("0.1");
    cout << ' ' << used << '[' << setw(6) << "ab"s << "][" << left << setfill('.') << setw(6) << "cd"s << "]\n";

    ostringstream out;
    out << fixed << setprecision(2) << 3.14159 << ' ' << hex << 255;
    cout << out.str() << '\n';
    out.str("");
    out << 16;
    ostringstream covered("123456");
    covered << "ab";
    cout << out.str() << ' ' << covered.str() << '\n';

    istringstream in("7 2.5 word x\nlast,line");
    int whole;
    float real;
    string word, rest;
    char letter;
    in >> whole >> real >> word >> letter;
    cout << whole << ' ' << real << ' ' << word << ' ' << letter << '\n';
    while (getline(in, rest, ',')) cout << '<' << rest << '>';
    stringstream both;
    both << "1 2 3";
    for (int number; both >> number;) cout << number * 2;
    cout << both.eof() << both.fail() << endl;
}
