"""Declaring, parsing and dispatching a command."""
