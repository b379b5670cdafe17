"""What a backend is told: the log of events, its route, and the webhook that posts it."""
