"""Request fields that read input as people write it."""
