"""Pure sums: tables in, tables out."""
