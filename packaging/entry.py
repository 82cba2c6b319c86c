"""Where the frozen program starts. Outside the package, so that the wheel's copy is frozen."""

import sys

from lossapp.cli import main

sys.exit(main())
