"""What an answer earns: marking, submissions and scores."""
