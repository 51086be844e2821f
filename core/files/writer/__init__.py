"""The files that Matinee hands out."""
