"""How `fit` finds a minimum.

`inputs` checks what was asked and `features` turns x into a well-scaled design matrix.
`regression` and `classification` then pick among three methods: `linear` (least squares),
`newton` (smooth losses) and `corners` (losses made of straight lines). `lasso` is Newton's step
under an L1 penalty, and `starts` restarts it for costs that are not convex. `cone` answers the
question behind both `ties` and `separation`: is there a direction in which nothing gets worse?
"""
