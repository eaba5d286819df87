// The prelude, cuda_runtime.h, already holds all of this header.
