"""What people look at: the calculator page and the charts."""
