"""From the bytes of a file to a Table. `reader` runs these steps in order.

1. Bytes become blocks of cells: `text_file` (with `encoding` and `separator`), `workbook`, `arff`.
2. The first rows give the `layout`: `preview`, `header`, `names`, `orange`.
3. `rows` keeps the rows that hold data, and `store` collects their cells by column.
4. `columns` decides what each column holds: `numbers`, `words`, `carrying_down`.
"""
