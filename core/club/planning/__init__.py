"""Nights that run themselves.

Members' actions only store what was decided. `advancing.advance` then compares a night with the
clock, and does whatever still makes sense, however late it runs.
"""
