"""Parts that every app's pages and routes are built from. It has no models, and knows nothing of any app."""
