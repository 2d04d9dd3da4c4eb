"""Scripted throws for the demo, the tests and the benchmarks. Only `world`, and what uses it, needs pybullet."""
