// Memory given back twice, in part, or to the wrong allocator; and C strings that do not fit.
#include <stdio.h>

int main() {
    int local[4], *device, *pinned, *plain = (int*)malloc(16);
    cudaMalloc(&device, 16);
    cudaMallocHost(&pinned, 16);
    printf("%d ", cudaFree(local));  // expect: invalid-free
    printf("%d ", cudaFree(device + 1));  // expect: invalid-free
    printf("%d ", cudaFree(pinned));  // expect: invalid-free
    printf("%d ", cudaFreeHost(device));  // expect: invalid-free
    printf("%d ", cudaFree(plain));  // expect: invalid-free
    printf("%d ", cudaFree(device));
    printf("%d ", cudaFree(device));  // expect: invalid-free
    free(pinned);  // expect: invalid-free
    delete new int[3];  // expect: invalid-free
    char name[4];
    strcpy(name, "block");  // expect: out-of-bounds
    printf("%s\n", name);  // expect: out-of-bounds
    printf("%d\n", 1.5, 7);  // expect: suspicious
}
