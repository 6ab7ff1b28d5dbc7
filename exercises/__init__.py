"""What is asked: templates, assignments, attempts and each student's variants."""
