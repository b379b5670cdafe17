"""The HTTP routes. Each reads a request, calls the competition and shapes the answer."""
