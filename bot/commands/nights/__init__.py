"""Movie night: choosing, planning and rating together."""
