"""Parses the bytes of a file into a Table. `reader` runs these steps in order.

1. `formats` picks the parser that yields blocks of cells: `delimited`, `workbook` or `arff`.
2. The first rows give the `layout`: `preview`, `header`, `orange`.
3. `rows` keeps the rows that hold data, and `store` collects their cells by column.
4. `columns` infers each column's type: `numeric`, `categorical`, `forward_fill`.
"""
