"""What several kinds of problem are set on: joint tables and networks, with their stories."""
