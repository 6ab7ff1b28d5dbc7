"""From a file to a class: `tables` reads cells, `reading` finds people, `planning` matches them."""
