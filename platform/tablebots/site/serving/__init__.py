"""`tablebots serve`: the web server, and the processes that it looks after."""
