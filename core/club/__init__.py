"""The club's rules: one function for each thing that a member can do or ask."""
