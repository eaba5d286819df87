// Code that uses files may be present; the run stops only where it opens one.
#include <fstream>
#include <iostream>
#include <string>

int load(const std::string& name) {
    std::ifstream in(name, std::ios::binary);
    int count = 0;
    std::string line;
    if (in.is_open() && std::getline(in, line)) in >> count;
    return count;
}

int main(int argc, char** argv) {
    std::cout << (argc > 1 ? load(argv[1]) : 7) << std::endl;
    std::ofstream out("result.txt");  // expect: unsupported
    out << 7 << std::endl;
    out.close();
}
