"""Which page a route shows, and its rendering into the regions of the screen."""
