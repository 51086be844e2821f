"""Look around: the club's figures."""
