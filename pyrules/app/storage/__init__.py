"""What the device keeps, and how it is laid out in the browser's storage."""
