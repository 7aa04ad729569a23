import sys

if sys.argv[-1] == "iris_gui.worker_process":  # a worker is this same program, started again
    from iris_gui.worker_process import main
else:
    from iris_gui.app import main

sys.exit(main())
