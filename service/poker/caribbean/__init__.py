"""Caribbean Stud: one hand, the whole game and the bonus bet."""
