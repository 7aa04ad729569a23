"""Made-up series in time."""

import numpy as np

from tests.making import days_after, text_of


def days(count, start="2020-01-01"):
    return days_after(start, np.arange(count)).astype(str)


def walks(rows, count, seed=0):
    return np.random.default_rng(seed).normal(size=(count, rows)).cumsum(axis=1).round(3)


def walk_columns(rows=150):
    """Random walks by date, of which none has any bearing on `y`."""
    return {"date": days(rows), **dict(zip("abcy", walks(rows, 4), strict=True))}


def in_order(columns, order):
    return text_of(**{name: np.asarray(values)[order] for name, values in columns.items()})


def panel_text(column="patient", subjects=12, visits=15):
    """Each subject's `y` wanders from visit to visit, about a level of its own."""
    random = np.random.default_rng(3)
    y = walks(visits, subjects) + 20 * random.normal(size=(subjects, 1))
    return text_of(
        **{column: np.repeat([f"P{n}" for n in range(subjects)], visits)},
        date=np.tile(days(visits), subjects),
        x=random.normal(size=y.size).round(3),
        y=y.ravel().round(3),
    )
