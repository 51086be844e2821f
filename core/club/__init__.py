"""The club's rules: one function for each thing that a member can do or ask.

An action looks up and checks what it changes inside its own transaction. One that can be undone
gives the id of its change.
"""

from core.club.club import Club, Clubs

__all__ = ["Club", "Clubs"]
