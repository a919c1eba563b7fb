"""Long work as jobs: where they are kept, their queue, and how a request is split and merged."""
