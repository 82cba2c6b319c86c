"""Tables as people save them: read one, select its columns, save points as CSV.

text or workbook → Grid of cells → Layout → Table of Columns → Selection → Dataset
"""

from lossapp.files.tables.column import ParsedColumn
from lossapp.files.tables.defaults import ColumnChoice, default_choice, model_columns
from lossapp.files.tables.encoding import ENCODINGS
from lossapp.files.tables.errors import Ambiguous, TableError
from lossapp.files.tables.options import Options
from lossapp.files.tables.read import SUFFIXES, paste_table, read_table
from lossapp.files.tables.save import to_csv
from lossapp.files.tables.selection import LeftOut, Selection, select
from lossapp.files.tables.storing import stored, to_dataset
from lossapp.files.tables.table import ParsedTable

__all__ = [
    "ENCODINGS",
    "SUFFIXES",
    "Ambiguous",
    "ColumnChoice",
    "LeftOut",
    "Options",
    "ParsedColumn",
    "ParsedTable",
    "Selection",
    "TableError",
    "default_choice",
    "model_columns",
    "paste_table",
    "read_table",
    "select",
    "stored",
    "to_csv",
    "to_dataset",
]
