"""One expression tree for kinds' steps, authors' formulas and students' answers."""
