"""Steps that the classroom's window tests share."""


def do(window, *buttons):
    for text in buttons:
        window.settle()
        window.click(text)
    window.settle()


def select(window, table, index=0):
    table.select(lambda row: row is table.rows[index])
    window.settle()
