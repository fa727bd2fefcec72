"""Speed, memory and scale, beside peers. Run `python -m tools.benchmarks` on an idle machine."""
