"""One script per published figure. See docs/performance.md."""
