"""Saving 100,000 classified rows, beside pandas saving the same cells from memory."""

import tempfile
from functools import partial
from pathlib import Path

from tests.benchmarks.measuring import blobs, processor_seconds, report

# isort: split
import pandas as pd

from iris_gui.analysis.batch_predict import predict_file
from iris_gui.exports.rows import batch_prediction_rows
from iris_gui.exports.sheets import save_sheet
from iris_gui.jobs import run_to_end
from iris_gui.tables.reading.source import load_source
from tests.making import dataset_of, trained

if __name__ == "__main__":
    path = blobs(100_000)
    snapshot = trained(dataset_of(path.read_text()), epochs=1)
    result = run_to_end(predict_file(snapshot.model, snapshot.split, load_source(path)))

    def save(target, decimal="."):
        run_to_end(save_sheet(target, batch_prediction_rows(result), decimal=decimal))

    with tempfile.TemporaryDirectory() as folder:
        text, book = Path(folder, "out.csv"), Path(folder, "out.xlsx")
        save(text)
        frame = pd.read_csv(text)
        to_csv = partial(frame.to_csv, text, index=False)
        for name, ours, theirs in (
            ("CSV", partial(save, text), to_csv),
            ("Decimal commas", partial(save, text, ","), partial(to_csv, sep=";", decimal=",")),
            ("xlsx", partial(save, book), partial(frame.to_excel, book, index=False)),
        ):
            report(name, processor_seconds(ours, 3), "pandas", processor_seconds(theirs, 1))
