"""Watch a small neural network learn, then use it.

`train` and `load` are the Python API. All else in the package is private.
"""

import os

TYPE_CHECKING = False  # type checkers take it for `typing`'s, which is slow to import
if TYPE_CHECKING:
    from iris_gui.api.model import TrainedModel, load, train

__all__ = ["TrainedModel", "load", "train"]
__version__ = "3.0.0"

# These matrices are small: BLAS threads would only take the core that draws the window.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("VECLIB_MAXIMUM_THREADS", "1")  # NumPy on macOS uses Accelerate


def __getattr__(name: str) -> object:
    """Import the API on first use: the window, and each worker process, start without it."""
    if name in __all__:
        from iris_gui.api import model

        return getattr(model, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
