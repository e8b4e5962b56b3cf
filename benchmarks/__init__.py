"""Measurements that the docs cite. Each runs as `python -m benchmarks.NAME`."""
