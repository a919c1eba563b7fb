"""One module a resource: its request, its reply and its view."""
