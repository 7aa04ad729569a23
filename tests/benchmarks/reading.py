"""Reading against pandas, in processor time, and the longest it keeps another thread waiting."""

import gc
import io
import re
import sys
import threading
import time
from collections import deque

import numpy as np
import openpyxl
import pandas as pd

from iris_gui.jobs import run_to_end
from iris_gui.tables.reading.reader import original_columns, read_table
from iris_gui.tables.reading.source import Source


def table_text(rows, columns, gaps=0.0, form="%.4f,"):
    random = np.random.default_rng(0)
    values = random.normal(size=(rows, columns))
    values[random.random(values.shape) < gaps] = np.nan
    text = io.StringIO()
    text.write(",".join(f"m{i}" for i in range(columns)) + ",kind\n")
    np.savetxt(text, np.column_stack([values, np.arange(rows) % 3]), form * columns + "c%d")
    return text.getvalue().replace("nan", "")


def workbook(rows, columns):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    sheet.append([*(f"m{i}" for i in range(columns)), "kind"])
    for i, row in enumerate(np.random.default_rng(0).normal(size=(rows, columns)).round(4)):
        sheet.append([*row.tolist(), f"c{i % 3}"])
    book.save(file := io.BytesIO())
    return file.getvalue()


def processor_seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def longest_wait(work):
    """The most processor time that `work` uses while another thread wants the interpreter."""
    worker = threading.Thread(target=work)
    longest, last = 0.0, time.process_time()
    gc.disable()  # the window collects garbage on its own thread
    worker.start()
    while worker.is_alive():
        time.sleep(0.001)
        longest, last = max(longest, time.process_time() - last), time.process_time()
    gc.enable()
    return longest


def compare(name, content, peer=pd.read_csv, **dialect):
    source = Source(name, content if isinstance(content, bytes) else content.encode())

    def read():
        return run_to_end(read_table(source))

    def read_with_peer():
        return peer(io.BytesIO(source.raw), **dialect)

    pairs = [(processor_seconds(read), processor_seconds(read_with_peer)) for _ in range(3)]
    ours, theirs = np.min(pairs, axis=0)
    table = read()
    again = processor_seconds(lambda: deque(original_columns(source, table), 0))
    print(
        f"{name:28} {ours:5.2f} s   pandas {theirs:5.2f} s   {ours / theirs:4.1f}x   "
        f"rows again {again:5.2f} s   longest wait {1000 * longest_wait(read):3.0f} ms"
    )


if __name__ == "__main__":
    sys.setswitchinterval(0.0001)  # as in the window
    clean = table_text(200_000, 20)
    compare("200,000 x 21", clean)
    compare("  1% gaps", table_text(200_000, 20, gaps=0.01))
    compare("  decimal commas", clean.replace(",", ";").replace(".", ","), sep=";", decimal=",")
    compare("  all 17 digits", table_text(200_000, 20, gaps=0.01, form="%.17g,"))
    compare("  words in quotes", re.sub(r"c\d", r'"\g<0>"', clean))
    compare("  commas within quotes", re.sub(r"c\d", r'"\g<0>, x"', clean))
    compare("  every cell in quotes", '"' + clean.replace(",", '","').replace("\n", '"\n"')[:-1])
    named = (f"s{i},{line}\n" for i, line in enumerate(table_text(1_000_000, 4).splitlines()))
    compare("1,000,000 x 6, with names", "".join(named))
    compare("200 x 4,000", table_text(200, 3_999))
    compare("100 x 30,000", table_text(100, 29_999))
    compare("  1% gaps", table_text(100, 29_999, gaps=0.01))
    compare("xlsx, 20,000 x 21", workbook(20_000, 20), pd.read_excel, engine="calamine")
