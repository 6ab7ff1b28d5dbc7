"""The site: settings, the command, pages and the API."""
