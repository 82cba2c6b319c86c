"""Reads a version-1 lecture as a version-2 one. Version 1 used English titles and labels as ids."""

import re
from typing import Any

import msgspec

from lossapp.files.lecture.schema import (
    Index,
    Noise,
    SavedColumn,
    SavedDataset,
    SavedLecture,
    SavedScene,
    SavedTable,
    SplitKeys,
    Strict,
)
from lossapp.framework.markup import as_typed

BUTTONS = {
    "More": "more",
    "New sample": "resample",
    "Pin run": "pin",
    "Unpin": "pin",
    "Cautious model": "cautious",
    "Bold model": "bold",
    "Swap y and p": "swap",
    "Match the target": "match",
    "Most likely σ": "best-spread",
}
BEST_BUTTONS = {
    "objectives": ("Shortest fence", "Optimise"),
    "fitting": ("Best fit",),
    "classifier": ("Best fit",),
    "likelihood": ("Most likely", "Best axis"),
}
CHANGES = "\0changed"  # in a recovery copy, the title of the changes to the scene before


class _Scene(Strict):
    tab: str
    title: str
    notes: str
    state: dict[str, Any]


class _Data(Strict):
    x: list[float]
    y: list[float]
    labels: list[Index]
    wobble: Noise
    lot: SplitKeys
    x_span: tuple[float, float]
    y_span: tuple[float, float]
    x_name: str
    y_name: str
    label_name: str
    classes: tuple[str, ...]
    title: str
    credit: str
    simulated: bool


class _Lecture(Strict):
    format: str
    version: int
    scenes: list[_Scene]
    datasets: list[_Data]


def migrated(text: str) -> SavedLecture:
    old = msgspec.json.decode(text, type=_Lecture)
    scenes: list[SavedScene] = []
    for scene in old.scenes:
        tab = tab_id(scene.tab) or "?"  # no tab would make it a text scene
        if scene.title == CHANGES and scenes:
            scenes[-1].changed = _state(tab, scene.state)
        else:
            scenes.append(
                SavedScene(tab, _state(tab, scene.state), as_typed(scene.title), scene.notes)
            )
    datasets = [
        SavedDataset(at, 0, 1, data.x_span, data.y_span, 2 if data.classes else None)
        for at, data in enumerate(old.datasets)
    ]
    return SavedLecture(old.format, 2, scenes, datasets, [*map(_table, old.datasets)])


def tab_id(title: str) -> str:
    """Also for the tab that the settings remember."""
    return title.lower().replace("-", "_")


def _state(tab: str, old: dict[str, Any]) -> dict[str, Any]:
    state = {"hyperparameters" if key == "dials" else key: value for key, value in old.items()}
    if isinstance(state.get("pinned"), dict):
        state["pinned"] = _state(tab, state["pinned"])
    if "hidden" in state:
        ids = BUTTONS | dict.fromkeys(BEST_BUTTONS.get(tab, ()), "best")
        hidden = msgspec.convert(state.pop("hidden"), list[str])
        state["hidden_controls"] = sorted(
            {ids.get(each, re.sub(r"^dial-(.*)", r"\1-setting", each)) for each in hidden}
        )
    return state


def _table(data: _Data) -> SavedTable:
    columns = [SavedColumn(data.x_name, [*data.x]), SavedColumn(data.y_name, [*data.y])]
    if data.classes:
        columns.append(SavedColumn(data.label_name, [*data.labels], data.classes))
    noise = data.wobble if any(data.wobble) else None
    return SavedTable(columns, data.lot, noise, data.title, data.credit, data.simulated)
