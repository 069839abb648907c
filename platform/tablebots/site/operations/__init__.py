"""For those who run a site: readiness, moderation, backups and the demo."""
