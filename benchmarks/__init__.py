"""Measurements, all over loopback. docs/performance.md has the method and the figures."""
