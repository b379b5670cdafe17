"""The competition's rules, over the store and free of HTTP. Everything here may block."""
