"""Message templates for the notes and problems about a dataset's columns and rows."""

from enum import StrEnum

from iris_gui.language import tr
from iris_gui.notes import DatasetNote, DatasetProblem


def dataset_templates() -> dict[StrEnum, str]:
    return {
        DatasetNote.ROWS_WITHOUT_CLASS: tr(
            "Rows set aside for having no class: {count:,} (line {lines})."
        ),
        DatasetNote.MISSING_FILLED: tr(
            "Each gap ({count:,} in all) gets a typical value of the training rows."
        ),
        DatasetNote.MOSTLY_MISSING: tr(
            "Rows in which half or more of the values are gaps: {count:,} (line {lines})."
        ),
        DatasetNote.LONE_CLASS: tr(
            "The class “{text}” has only one row (line {line}), so it cannot be tested. "
            "If it is a slip, rename it to the class that was meant."
        ),
        DatasetNote.CLASS_VARIANTS: tr(
            "Some classes look like other spellings of one class: {names}. "
            "Until they are merged, each is learned as a class of its own."
        ),
        DatasetNote.ROWS_WITHOUT_NUMBER: tr(
            "Rows set aside for having no number to predict: {count:,} (line {lines})."
        ),
        DatasetNote.CHECKBOXES: tr("Read as tick boxes, where a blank means no: {columns}."),
        DatasetNote.GROUPED: tr(
            "The rows belong to {count:,} subjects, named in {column}. "
            "Each subject is used for training or for testing, never both."
        ),
        DatasetNote.GROUPED_BY_STEM: tr(
            "The rows belong to {count:,} subjects, named by the start of each id in {column}. "
            "Each subject is used for training or for testing, never both."
        ),
        DatasetNote.SERIES: tr(
            "The rows are taken as a series in time, by {column}. Only the latest rows make a "
            "fair test."
        ),
        DatasetNote.SERIES_IN_FILE_ORDER: tr(
            "The rows are taken as a series in time, in the file's order. Only the last rows make "
            "a fair test."
        ),
        DatasetNote.GROUPS_IN_TIME: tr(
            "The rows belong to {count:,} subjects, named in {column}. A test on the latest rows "
            "is about their own future, and not about new subjects."
        ),
        DatasetNote.DUPLICATES_GROUPED: tr(
            "Rows that repeat an earlier one: {count:,}. "
            "Copies stay together, so that none is tested after being learned."
        ),
        DatasetNote.DUPLICATES_BY_CHANCE: tr(
            "Rows that repeat an earlier one: {count:,}. They look like common readings rather "
            "than copies, so they count as separate cases."
        ),
        DatasetNote.NEAR_COPIES_GROUPED: tr(
            "The rows look like repeated measurements of {count:,} specimens. Near-copies stay "
            "together, so that none is tested after its twin was learned."
        ),
        DatasetNote.LEAK_FORMULA: tr(
            "Left out, as part of an exact sum or product that gives the answer: {columns}."
        ),
        DatasetNote.LEAK_CONVERSION: tr(
            "Left out, because it is the answer in another unit or on another scale: {columns}."
        ),
        DatasetNote.LEAK_RELABELLING: tr(
            "Left out, because it is the class under other names: {columns}."
        ),
        DatasetNote.LEAK_BLANKS: tr(
            "Left out, because being blank or filled tells the class: {columns}."
        ),
        DatasetNote.LEAK_SUSPECTED: tr(
            "The answer follows almost entirely from {columns}. That is a fair test only if it "
            "will be known when the answer is needed."
        ),
        DatasetNote.LEAK_CONFIRMED: tr(
            "The answer follows almost entirely from {columns}, which you chose to use."
        ),
        DatasetNote.FAR_OUTLIER: tr(
            "Far from every other value in {column}: {names} (line {lines}). "
            "If that is a slip, correct it or make it a gap."
        ),
        DatasetNote.MISSING_CODE: tr(
            "In {column}, {names} stands apart from the other values and may be a code for a gap "
            "(line {lines})."
        ),
        DatasetNote.ZEROS_AS_MISSING: tr(
            "In {column}, 0 stands apart from the other values, so its zeros may be gaps "
            "(line {lines})."
        ),
        DatasetNote.CODES_MADE_MISSING: tr(
            "In {column}, {names} counts as a gap, in new rows too."
        ),
        DatasetNote.CELLS_EDITED: tr("Rows that you edited: {count:,} (line {lines})."),
        DatasetNote.ROWS_EXCLUDED: tr("Rows that you left out: {count:,} (line {lines})."),
        DatasetNote.ROWS_ADDED: tr("Rows that you added: {count:,} (line {lines})."),
        DatasetNote.AS_CATEGORIES: tr("The numbers in {column} count as categories."),
        DatasetNote.AS_NUMBERS: tr("The categories in {column} count as numbers."),
        DatasetNote.EDITS_UNPLACED: tr(
            "Changes of yours that have no certain place in this table, and are not applied: "
            "{count:,}."
        ),
        DatasetProblem.EDIT_DOES_NOT_FIT: tr(
            "That change needs a column that the table no longer has, or has in another form: "
            "{columns}."
        ),
        DatasetProblem.NUMBER_WANTED: tr(
            "“{text}” is not a number like the rest of {column}, so nothing changed. "
            "Type a number, or nothing for a gap."
        ),
        DatasetProblem.TIME_WANTED: tr(
            "“{text}” is not written like the rest of {column}, so nothing changed. "
            "Type something like {example}, or nothing for a gap."
        ),
        DatasetProblem.WHICH_DATE_ORDER: tr(
            "In {column}, does “{text}” begin with the day or with the month?"
        ),
        DatasetProblem.NO_SUCH_CLASS: tr(
            "There is no class “{text}”, so nothing changed. The classes are: {names}."
        ),
        DatasetProblem.CLASS_WRITTEN_ONCE: tr(
            "In {column}, the class seems to be written only on the first row of each group. "
            "Fill it down, so that every row has its class."
        ),
        DatasetProblem.ONE_COLUMN: tr(
            "The table has only one column. Check the separator, and that each row was not saved "
            "into a single cell."
        ),
        DatasetProblem.NOT_A_NUMBER: tr(
            "The target in {column} is not one column of numbers, so it can only be learned as "
            "classes."
        ),
        DatasetProblem.SEVERAL_TARGETS: tr(
            "A network predicts one column at a time: train one for each of {columns}. Several "
            "columns can be named together only if their 0s and 1s code one class."
        ),
        DatasetProblem.SINGLE_NUMBER: tr(
            "Every row has the same number in {column}, so there is nothing to learn."
        ),
        DatasetProblem.GROUP_IS_TARGET: tr(
            "The subjects cannot be named by {column}, because that is the column to predict."
        ),
        DatasetProblem.TOO_FEW_GROUPS: tr(
            "The rows cannot be split by {column}. That needs at least {limit} subjects, none of "
            "them with more than half of the rows."
        ),
        DatasetProblem.NOT_TIMES: tr(
            "The rows cannot be put in order of time by {column}. That needs dates or numbers that "
            "differ between rows."
        ),
        DatasetProblem.TIME_IS_TARGET: tr(
            "The rows cannot be put in order of time by {column}, because that is the column to "
            "predict."
        ),
        DatasetProblem.TOO_MANY_CLASSES: tr(
            "With {count:,} different values, {column} is past the limit of {limit} classes."
        ),
        DatasetProblem.WHICH_CLASS: tr(
            "Which column is the class, or the number to predict? It could be: {options}."
        ),
        DatasetProblem.NO_CLASS: tr(
            "No column looks like a class, which has a few values that repeat, "
            "or like a number to predict."
        ),
        DatasetProblem.NO_SUCH_COLUMN: tr(
            "There is no column “{text}”. The columns are: {columns}."
        ),
        DatasetProblem.CONTINUOUS_CLASS: tr(
            "With {count:,} different numbers, {column} is a continuous measurement, not a class. "
            "Predict it as a number, or choose a column with a few values that repeat."
        ),
        DatasetProblem.UNIQUE_CLASS: tr(
            "Every class in {column} has only one row. Choose a column whose values repeat."
        ),
        DatasetProblem.SINGLE_CLASS: tr(
            "There is at most a single class in {column}. Learning needs two classes or more."
        ),
        DatasetProblem.TOO_FEW_ROWS: tr(
            "There are too few rows with a class or number to predict ({count}). Learning and "
            "testing need at least {limit}, and for classes, two or more of one class."
        ),
        DatasetProblem.NO_FEATURES: tr(
            "Apart from the one to predict, no column is left to learn from."
        ),
        DatasetProblem.TOO_MANY_VALUES: tr(
            "There are more than {limit} different words in {column}, too many to learn from."
        ),
    }
