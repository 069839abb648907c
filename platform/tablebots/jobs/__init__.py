"""Background work. The database is the truth, and the broker is a doorbell."""
