"""A problem is a graph of steps. Its key, hints, solution and fairness all derive from that."""
