"""The maths, in NumPy alone."""

from lossapp.compute.fitting import fit
from lossapp.compute.solvers.path import penalty_path
from lossapp.compute.solvers.problem import FitError
from lossapp.compute.solvers.result import Fit, Polynomial

__all__ = ["Fit", "FitError", "Polynomial", "fit", "penalty_path"]
