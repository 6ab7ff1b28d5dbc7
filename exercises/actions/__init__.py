"""Everything that writes: `authoring` for instructors, and `working` for students."""
