"""Who: people, courses, roles and chapters."""
