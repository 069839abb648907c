"""The rules of tournaments, free of Django. An entrant is its seeding: a number from 1, the best on the ladder first."""
