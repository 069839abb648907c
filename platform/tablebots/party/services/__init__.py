"""Every write. A page and its API route call the same function."""
