"""What each player has tried and passed. The missions themselves, and their judge, are in `robots.missions`."""
