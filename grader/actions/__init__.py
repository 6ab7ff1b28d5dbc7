"""Everything that writes: `submitting` for students, and `repairing` for instructors."""
