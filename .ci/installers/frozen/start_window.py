import sys

if sys.argv[-1] == "iris_gui.helper_process":  # a helper is this same program, started again
    from iris_gui.helper_process import main
else:
    from iris_gui.app import main

sys.exit(main())
