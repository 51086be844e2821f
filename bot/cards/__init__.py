"""A reply as data, with its wording and paging."""
