"""The words that everything else is written in: records, scores, titles, errors, limits."""
