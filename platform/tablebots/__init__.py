"""The Tablebots site and command line."""
