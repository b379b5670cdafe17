"""What every route shares: limits, errors, OpenAPI and serving; and the stateless routes."""
