"""Quiz questions, each answered by the query behind the route that explains it."""
