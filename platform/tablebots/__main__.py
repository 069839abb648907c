"""`python -m tablebots`, for a computer that won't run a new .exe."""

from tablebots.site.cli.main import main

if __name__ == "__main__":
    main()
