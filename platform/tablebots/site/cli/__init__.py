"""The `tablebots` command."""
