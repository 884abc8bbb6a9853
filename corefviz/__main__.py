"""`python -m corefviz` is the `corefviz` command."""

import sys

from corefviz.cli import main

sys.exit(main())
