"""Running benchmarks, modelling backends, and writing the report."""
