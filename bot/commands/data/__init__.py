"""Your data: in, out, undone and forgotten."""
