"""Everything that writes: `drawing` and `working` are for students, and most others for staff."""
