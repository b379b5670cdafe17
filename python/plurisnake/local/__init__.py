"""What `plurisnake view` and `plurisnake play` run on: a loopback server and a recorded game."""
