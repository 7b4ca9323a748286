"""A loopback Discord that speaks the gateway and REST protocol, for the demo, tests and benchmarks."""
