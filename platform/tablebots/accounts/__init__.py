"""Users, their API tokens, and quotas."""
