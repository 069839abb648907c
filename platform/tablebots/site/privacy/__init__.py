"""A user's own data: download it, or delete it."""
