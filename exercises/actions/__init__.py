"""Everything that writes: `working` is for students, and the rest for instructors."""
