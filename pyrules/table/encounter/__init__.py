"""One fight, as the GM prepares it and runs it."""
