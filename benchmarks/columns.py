"""Dragging λ in the view of many features, on tables of several shapes."""

import numpy as np
from PySide6.QtCore import QPoint

from benchmarks.drags import drag_ms
from benchmarks.timing import Matplotlib, open_app, wait_until_drawn
from lossapp.compute.dataset import Dataset, frame
from lossapp.compute.table import Table, TableColumn
from lossapp.files.builtin import load_builtin
from lossapp.ui.controls.slider import SliderCell


def fresh(rows: int, count: int = 99) -> Dataset:
    rng = np.random.default_rng()
    x = rng.normal(size=(count, rows))
    y = x[:10].sum(axis=0) + rng.normal(size=rows)
    columns = tuple(TableColumn(f"c{at}", values) for at, values in enumerate([*x, y]))
    return Dataset(Table(columns, rng.random(rows)), 0, count, None, frame(x[0]), frame(y))


def main() -> None:
    with open_app() as app:
        window, peer = app.window, Matplotlib()
        window.open_tab("regularisation")
        page = window.page
        for data in (load_builtin("diabetes"), fresh(80), fresh(100_000)):
            app.importer.use(data)
            for kind in ("ridge", "lasso"):
                page.gestures.edit_once({"view": "many-features", "many_penalty": kind})
                wait_until_drawn(window)
                cell = page.controls.cells[f"{kind}_strength"]
                assert isinstance(cell, SliderCell)
                time = drag_ms(cell.slider, QPoint(12, 12), QPoint(cell.slider.width() - 12, 12))
                redraw = peer.redraw_ms()
                print(
                    f"{len(data):>7,} × {len(data.table.numeric):3}, {kind}: {time:.1f} ms, "
                    f"{redraw / time:.1f}× matplotlib's {redraw:.0f} ms"
                )


if __name__ == "__main__":
    main()
