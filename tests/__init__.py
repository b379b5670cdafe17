"""A regular package, so that a `tests` that some dependency installs cannot hide this one."""
