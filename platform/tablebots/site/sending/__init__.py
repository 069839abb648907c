"""What happens to a form that is sent twice, from a stale tab, or after its session has ended."""
