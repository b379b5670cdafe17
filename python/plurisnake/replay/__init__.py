"""Replays in files, and the recorder. The core parses and judges; this package moves the bytes."""
