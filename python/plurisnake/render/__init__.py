"""Frames to pictures: terminal text, SVG, PNG, GIF and HTML."""
