"""How hard one point can pull."""
