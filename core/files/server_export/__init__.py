"""A whole server as one CSV, out and back in. docs/exporting.md describes the file."""
