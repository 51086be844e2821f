"""Proposing a reading of a file, and asking wherever the evidence leaves room for another."""
