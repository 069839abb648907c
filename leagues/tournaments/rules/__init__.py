"""The rules of tournaments, free of Django. An entrant is its seeding: a number from 1, in ladder order."""
