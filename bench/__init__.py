"""Benchmarks with targets. Run them with `scripts/bench [NAME ...]`, on a quiet machine."""
