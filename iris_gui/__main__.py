"""`python -m iris_gui` opens the window."""

import sys

from iris_gui.app import main

sys.exit(main())
