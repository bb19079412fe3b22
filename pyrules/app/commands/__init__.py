"""What a tap does. `dispatch` finds the command; the other modules hold them by subject."""
