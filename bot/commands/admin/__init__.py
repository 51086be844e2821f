"""For managers."""
