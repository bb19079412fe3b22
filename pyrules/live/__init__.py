"""What the devices at a live table say to each other. It knows no storage and no relay."""
