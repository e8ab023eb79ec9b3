"""Running benchmarks, modelling kernels, and writing the report."""
