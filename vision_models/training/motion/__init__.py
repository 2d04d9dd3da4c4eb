"""Scripted throws for the demo, the tests and the benchmarks. Only `world` needs pybullet."""
