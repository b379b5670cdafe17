"""What a game is drawn with: frames, colours, shapes and characters. Nothing here knows a game."""
