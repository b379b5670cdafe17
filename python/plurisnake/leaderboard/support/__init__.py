"""What an operator needs in order to answer players: activity, refused games and counts."""
