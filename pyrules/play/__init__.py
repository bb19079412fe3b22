"""The moves of any GURPS hero. Plain GURPS, in `campaign`, is this layer alone."""
