"""What the `soak`, `faults` and `load` suites are made of. tests/strain runs a few cases of each."""
