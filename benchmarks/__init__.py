"""Each module times one thing and prints a Markdown table. docs/performance.md has the figures."""
