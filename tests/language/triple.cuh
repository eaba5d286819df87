#pragma once

__host__ __device__ inline int triple(int n) { return 3 * n; }
