"""What typed answers earn. Nothing here knows of pages, people or the database."""
