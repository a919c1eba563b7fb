"""Omaha, high and hi-lo: of four to six hole cards exactly two play, with three of the board."""
