"""What joins the apps: settings, addresses, the command line and the shared pages."""
