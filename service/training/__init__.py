"""All that makes a fitted file: dealing spots, solving them, fitting and scoring.

Nothing that serves imports it, and only the `training` extra installs what it needs.
"""
