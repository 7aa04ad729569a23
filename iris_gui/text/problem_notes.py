"""Message templates for the problems of training, predicting and saving."""

from enum import StrEnum

from iris_gui.language import tr
from iris_gui.notes import Problem


def problem_templates() -> dict[StrEnum, str]:
    return {
        Problem.MISSING_COLUMNS: tr("The network needs columns that are missing here: {columns}."),
        Problem.TARGETS_MISSING: tr(
            "To be added to the table, rows need their right answers, in the column {columns}."
        ),
        Problem.COLUMN_COUNT: tr(
            "There are {found} columns and no names to match them by. "
            "The network needs these {expected}, in order: {columns}."
        ),
        Problem.OTHER_UNIT: tr("The network learned {column} in {unit}, but here it is in {text}."),
        Problem.BAD_SETTING: tr("{setting} must be a number from {low} to {high}."),
        Problem.NETWORK_TOO_LARGE: tr(
            "That network has {count:,} weights; the limit is {limit:,}. Use fewer units."
        ),
        Problem.DIVERGED: tr(
            "The weights grew without bound, so training stopped and kept those of epoch "
            "{epoch:,}. Lower the learning rate."
        ),
        Problem.BAD_LAYERS: tr(
            "Give at most {layers} hidden layers of 1 to {units:,} units each, such as 32,16."
        ),
        Problem.CANNOT_SPLIT: tr(
            "No rows can be kept back for testing, because each class has only one subject. "
            "Choose another subject column, or none."
        ),
        Problem.TOO_FEW_TO_HOLD_OUT: tr(
            "Learning rates are compared on some of the training rows, and there are too few to "
            "spare any."
        ),
        Problem.WEIGHT_OVERFLOWS: tr("That weight is too large to compute with. Nothing changed."),
        Problem.READ_ONLY: tr("The file is read-only. Save under another name."),
        Problem.IN_USE: tr(
            "The file cannot be replaced. If another program such as Excel has it open, close it "
            "there and save again."
        ),
        Problem.CHANGED_ON_DISK: tr(
            "Another window or program has changed this file since you opened it. Saving over it "
            "would erase that work."
        ),
        Problem.NOT_TRAINED: tr("There is no trained network yet. Train one first."),
        Problem.CANNOT_WRITE: tr(
            "The file cannot be saved ({reason}). Any earlier one is unchanged."
        ),
        Problem.WOULD_OVERWRITE: tr("That would overwrite the input. Choose another name."),
        Problem.DAMAGED_PROJECT: tr("This project file is damaged, or is not a project."),
        Problem.NEWER_PROJECT: tr(
            "This project is in format {version}, from a newer iris-gui. Update to open it."
        ),
        Problem.NEEDS_ONNX: tr("ONNX export needs one more package: python -m pip install onnx"),
    }
