"""Everything that writes: `submitting` and `practising` for students, and the rest for staff."""
