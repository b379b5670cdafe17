"""Players, their names, sessions and codes, and a backend's users."""
