"""A mutation fuzzer for LifeOS's own parsers: `python -m tests.fuzz --seconds 60`."""
