"""Made-up data for the benchmarks. Each module has `fill(server, scale)`; scale 1 is the large workspace."""
