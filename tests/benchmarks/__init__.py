"""Run on request, one module at a time: docs/performance.md gives the commands."""
