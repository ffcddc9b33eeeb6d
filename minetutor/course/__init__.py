"""The `minelib` command."""
