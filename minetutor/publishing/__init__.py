"""What an instructor shows: the site, the decks and the class report."""
