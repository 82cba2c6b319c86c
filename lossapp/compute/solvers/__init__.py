"""How `fit` finds a minimum.

`inputs` checks what was asked, and `features` turns x into a well-scaled design matrix.
`regression` and `classification` then pick a method from what the loss declares:

    quadratic                  `linear`      least squares
    convex, piecewise linear   `simplex`     an active-set simplex
    smooth                     `newton`      Newton's method, with `lasso` for an L1 penalty
    any other kinks            `smoothing`   Newton's method on ever less rounded kinks

`multistart` restarts a cost that is not convex. `directions` answers the question behind both
`ties` and `separation`: is there a direction in which nothing gets worse?

`ridge` and `homotopy` give the MSE's ridge and lasso fits for every λ at once.
"""
