"""Steps that the classroom's window tests share."""

from tutor.ui.widgets.table import TickTable


def do(window, *buttons):
    for text in buttons:
        window.settle()
        window.click(text)
    window.settle()


def select(window, table, index=0):
    table.select(lambda row: row is table.rows[index])
    window.settle()


def tick(window, index):
    """Click a row of the open dialog's list."""
    (table,) = window.widgets(TickTable)
    x, y, _width, height = table.tree.bbox(index)
    for sequence in ("<Button-1>", "<ButtonRelease-1>"):
        table.tree.event_generate(sequence, x=x + 20, y=y + height // 2)
    window.settle()
