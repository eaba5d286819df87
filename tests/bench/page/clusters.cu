// A program of 200 lines in the style of a course assignment: k-means over points in a plane, checked on the host.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <vector>

#define CHECK(call)                                                                    \
    do {                                                                               \
        cudaError_t status = (call);                                                   \
        if (status != cudaSuccess) {                                                   \
            std::cerr << __LINE__ << ": " << cudaGetErrorString(status) << std::endl;  \
            std::exit(EXIT_FAILURE);                                                   \
        }                                                                              \
    } while (0)

constexpr int POINTS = 2048;
constexpr int CLUSTERS = 4;
constexpr int ROUNDS = 3;
constexpr int BLOCK = 256;

struct Point {
    float x, y;
};

struct Total {
    float x, y;
    int count;
};

// Owns an array on the device.
template <typename T>
class DeviceArray {
public:
    explicit DeviceArray(size_t count) : count_(count) {
        CHECK(cudaMalloc(&data_, bytes()));
    }

    explicit DeviceArray(const std::vector<T> &values) : DeviceArray(values.size()) {
        CHECK(cudaMemcpy(data_, values.data(), bytes(), cudaMemcpyHostToDevice));
    }

    DeviceArray(const DeviceArray &) = delete;
    DeviceArray &operator=(const DeviceArray &) = delete;

    ~DeviceArray() {
        cudaFree(data_);
    }

    void clear() {
        CHECK(cudaMemset(data_, 0, bytes()));
    }

    std::vector<T> fetch() const {
        std::vector<T> values(count_);
        CHECK(cudaMemcpy(values.data(), data_, bytes(), cudaMemcpyDeviceToHost));
        return values;
    }

    T *get() const {
        return data_;
    }

private:
    size_t bytes() const {
        return count_ * sizeof(T);
    }

    T *data_ = nullptr;
    size_t count_;
};

__host__ __device__ float squaredDistance(Point a, Point b) {
    float dx = a.x - b.x;
    float dy = a.y - b.y;
    return dx * dx + dy * dy;
}

__host__ __device__ int nearest(Point point, const Point *centres) {
    int best = 0;
    float least = squaredDistance(point, centres[0]);
    for (int k = 1; k < CLUSTERS; k++) {
        float distance = squaredDistance(point, centres[k]);
        if (distance < least) {
            least = distance;
            best = k;
        }
    }
    return best;
}

__global__ void assign(const Point *points, const Point *centres, int *labels, int n) {
    __shared__ Point cached[CLUSTERS];
    if (threadIdx.x < CLUSTERS) {
        cached[threadIdx.x] = centres[threadIdx.x];
    }
    __syncthreads();

    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        labels[i] = nearest(points[i], cached);
    }
}

// Each block adds up its own points first, so that few atomics reach global memory.
__global__ void accumulate(const Point *points, const int *labels, Total *totals, int n) {
    __shared__ Total partial[CLUSTERS];
    if (threadIdx.x < CLUSTERS) {
        partial[threadIdx.x] = Total{0.0f, 0.0f, 0};
    }
    __syncthreads();

    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        Total &total = partial[labels[i]];
        atomicAdd(&total.x, points[i].x);
        atomicAdd(&total.y, points[i].y);
        atomicAdd(&total.count, 1);
    }
    __syncthreads();

    if (threadIdx.x < CLUSTERS) {
        atomicAdd(&totals[threadIdx.x].x, partial[threadIdx.x].x);
        atomicAdd(&totals[threadIdx.x].y, partial[threadIdx.x].y);
        atomicAdd(&totals[threadIdx.x].count, partial[threadIdx.x].count);
    }
}

__global__ void recentre(const Total *totals, Point *centres) {
    Total total = totals[threadIdx.x];
    if (total.count > 0) {
        centres[threadIdx.x] = Point{total.x / total.count, total.y / total.count};
    }
}

float jitter() {
    return std::rand() / static_cast<float>(RAND_MAX) - 0.5f;
}

std::vector<Point> scatter() {
    std::vector<Point> points;
    points.reserve(POINTS);
    for (int i = 0; i < POINTS; i++) {
        float angle = 6.2831853f * (i % CLUSTERS) / CLUSTERS;
        points.push_back({3.0f * std::cos(angle) + jitter(), 3.0f * std::sin(angle) + jitter()});
    }
    return points;
}

int countMistakes(const std::vector<Point> &points, const std::vector<Point> &centres, const std::vector<int> &labels) {
    int mistakes = 0;
    for (size_t i = 0; i < points.size(); i++) {
        if (labels[i] != nearest(points[i], centres.data())) {
            mistakes++;
        }
    }
    return mistakes;
}

void print(const std::vector<Point> &centres, const std::vector<int> &labels) {
    std::cout << std::fixed << std::setprecision(2);
    for (int k = 0; k < CLUSTERS; k++) {
        std::cout << "cluster " << k << ": " << std::setw(5) << std::count(labels.begin(), labels.end(), k)
                  << " points around (" << centres[k].x << ", " << centres[k].y << ")\n";
    }
}

int main() {
    std::vector<Point> points = scatter();
    std::vector<Point> guesses(points.begin(), points.begin() + CLUSTERS);

    DeviceArray<Point> devicePoints(points);
    DeviceArray<Point> centres(guesses);
    DeviceArray<int> labels(POINTS);
    DeviceArray<Total> totals(CLUSTERS);

    int blocks = (POINTS + BLOCK - 1) / BLOCK;
    for (int round = 0; round < ROUNDS; round++) {
        totals.clear();
        assign<<<blocks, BLOCK>>>(devicePoints.get(), centres.get(), labels.get(), POINTS);
        accumulate<<<blocks, BLOCK>>>(devicePoints.get(), labels.get(), totals.get(), POINTS);
        recentre<<<1, CLUSTERS>>>(totals.get(), centres.get());
        CHECK(cudaGetLastError());
    }
    assign<<<blocks, BLOCK>>>(devicePoints.get(), centres.get(), labels.get(), POINTS);
    CHECK(cudaDeviceSynchronize());

    std::vector<Point> found = centres.fetch();
    std::vector<int> assigned = labels.fetch();
    print(found, assigned);

    int mistakes = countMistakes(points, found, assigned);
    if (mistakes > 0) {
        std::cout << mistakes << " points are in the wrong cluster" << std::endl;
        return EXIT_FAILURE;
    }
    std::cout << "Every point is in its nearest cluster" << std::endl;
    return EXIT_SUCCESS;
}
