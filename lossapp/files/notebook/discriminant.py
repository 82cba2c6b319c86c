"""Fisher's separation of two classes along an axis, in each library."""

from collections.abc import Iterator

from lossapp.files.notebook import in_numpy, in_sklearn, in_torch
from lossapp.files.notebook.cells import Cell, code, report, say, text
from lossapp.framework.lab import DiscriminantLab
from lossapp.framework.source import literal

SEPARATION = """\
def separation(w):
    first, second = u[y == 0] @ w, u[y == 1] @ w
    return (second.mean() - first.mean()) ** 2 / (first.var() + second.var())
"""

ASCENT = """\
gap = u[y == 1].mean(axis=0) - u[y == 0].mean(axis=0)
within = np.cov(u[y == 0].T, bias=True) + np.cov(u[y == 1].T, bias=True)
w = gap / np.linalg.norm(gap)
for step in range(2000):
    gradient = 2 * gap / (w @ gap) - 2 * within @ w / (w @ within @ w)  # of ln J
    w = w + 0.1 * 0.99**step * np.sign(gradient)
    w = w / np.linalg.norm(w)"""

ESTIMATOR = """\
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

model = LinearDiscriminantAnalysis(solver="lsqr", priors=[0.5, 0.5]).fit(u, y)"""

AUTOGRAD = """\
classes_t = torch.tensor(u[y == 0]), torch.tensor(u[y == 1])


def separation_t(w):
    first, second = (points @ w for points in classes_t)
    within = first.var(correction=0) + second.var(correction=0)
    return (second.mean() - first.mean()) ** 2 / within
"""

ADAM = """\
w = (classes_t[1].mean(dim=0) - classes_t[0].mean(dim=0)).requires_grad_()
optimiser = torch.optim.Adam([w], lr=0.02, betas=(0.9, 0.9), maximize=True)
schedule = torch.optim.lr_scheduler.ExponentialLR(optimiser, 0.99)
for step in range(2000):
    optimiser.zero_grad()
    separation_t(w).log().backward()
    optimiser.step()
    schedule.step()"""


def cells(lab: DiscriminantLab) -> Iterator[Cell]:
    axis = [
        f"angle = np.radians({literal(lab.angle)})",
        "on_screen = np.array([np.cos(angle), np.sin(angle)])",
    ]

    def shown(source: str) -> str:
        return report("separation", source, lab.separation)

    def best(source: str) -> str:
        return report("best_separation", source, lab.most)

    yield text("## NumPy", say("fisher"))
    yield code(in_numpy.TAG, SEPARATION, [*axis, shown("separation(on_screen)")])
    if not 0 < lab.most < float("inf"):
        yield text(say("fisher_no_best"))
        return
    yield code(in_numpy.TAG, ASCENT, best("separation(w)"))
    yield text("## scikit-learn", say("fisher_sklearn"))
    yield code(in_sklearn.TAG, [ESTIMATOR, best("separation(model.coef_[0])")])
    yield text("## PyTorch", say("torch_lacks"))
    on_screen = shown("separation_t(torch.tensor(on_screen))")
    yield code(in_torch.TAG, "import torch", [in_torch.DOUBLE, AUTOGRAD], on_screen)
    yield code(in_torch.TAG, ADAM, best("separation_t(w.detach())"))
