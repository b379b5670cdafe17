"""What there is to play: rounds, daily rounds and series."""
