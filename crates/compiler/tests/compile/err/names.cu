#include <iostream>
#include <vector>
__global__ void kernel(int* values, int n) {
    values[0] = FIXME; //!
    __syncthread(); //!
    values[blockIdx.X] = 0; //!
    valeus[0] = 1; //!
    for (int j = 0; j < n; j++) {}
    values[j] = 0; //!
    values[j] = 1;
}
int main() {
    helper(); //!
    cout << 1; //!
    std::map<int, int> counts; //!
    counts[1] = 2;
    std::vector<int>().pushback(1); //!
    Unknown thing; //!
    thing.use();
    assert(1); //!
    std::valarray<int> numbers; //!
    cudaSomethingNew(); //!
    int twice;
    int twice; //!
    goto nowhere; //!
}
void helper() {}
void helper() {} //!
