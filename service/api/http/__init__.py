"""HTTP itself: bodies, problems, access, routes and the specification."""
