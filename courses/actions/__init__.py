"""Everything that writes: `accounts`, `founding` a course, `enrolling` in one, and `rosters`."""
