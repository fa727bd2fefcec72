"""Speed, memory and scale, beside peers. Run `python -m benchmarks` on an idle machine."""
