"""`minelib report`: from a class's records to one page."""
