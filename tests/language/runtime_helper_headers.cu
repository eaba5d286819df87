// The samples' and the book's helper headers are supplied when the program comes without them.
#include <helper_cuda.h>
#include <helper_functions.h>

#include "../common/book.h"

__global__ void nothing() {}

int main() {
    const char* options[] = {"program", "--size=12", "-quiet", "-scale=0.5"};
    printf("%d %d %d %g\n", getCmdLineArgumentInt(4, options, "size"), checkCmdLineFlag(4, options, "quiet"),
           checkCmdLineFlag(4, options, "siz"), getCmdLineArgumentFloat(4, options, "scale"));
    checkCudaErrors(cudaSetDevice(findCudaDevice(4, options)));
    StopWatchInterface* timer = NULL;
    sdkCreateTimer(&timer);
    sdkStartTimer(&timer);
    nothing<<<1, 1>>>();
    getLastCudaError("nothing");
    HANDLE_ERROR(cudaDeviceSynchronize());
    sdkStopTimer(&timer);
    float milliseconds = sdkGetTimerValue(&timer);
    sdkDeleteTimer(&timer);
    int* numbers = big_random_block_int(2);
    swap(numbers[0], numbers[1]);
    printf("%d %d %d\n", milliseconds > 0.005f && milliseconds < 0.02f, numbers[0], _ConvertSMVer2Cores(8, 0));
    free(numbers);
}
