"""The operator's site: its title, logo, colour, login page and daily games."""
