"""Canonical class, then cache, then maths, then back to the caller's suits."""
