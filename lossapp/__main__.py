import sys

from lossapp.cli import main

sys.exit(main())
