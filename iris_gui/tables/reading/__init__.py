"""Parses the bytes of a file into a Table. `reader` runs these steps in order.

1. `formats` picks the parser that yields blocks of cells: `delimited`, `workbook`, `arff` or
   `statistical`. `transposed` turns a table whose samples are columns.
2. The first rows give the `layout`: `preview`, `header`, `numeric_header`, `orange`.
3. `rows` keeps the rows that hold data, and `store` collects their cells by column.
4. `columns` infers each column's type: `numeric`, `temporal`, `categorical`, `checklist`,
   `forward_fill`.

`in_memory` takes columns that are in no file through the last two steps.
`escaping` holds the marks by which a table that we saved reads back the same.
"""
