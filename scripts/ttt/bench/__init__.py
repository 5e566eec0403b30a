"""The benchmarks that scripts/bench runs, one module for each section."""
