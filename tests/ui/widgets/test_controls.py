"""Tables, dialogs, menus and wrapped text."""


def test_a_long_table_sorts_and_opens_a_row(window, blank_screen):
    from tutor.ui.widgets.table import PAGE, Table, TableColumn

    opened = []
    table = Table(blank_screen, [TableColumn("Number", lambda row: row)], on_open=opened.append)
    table.pack(fill="both", expand=True)
    table.set_rows(range(5000))
    window.pump()
    assert len(table.tree.get_children()) == PAGE
    table.sort_by(0)
    table.sort_by(0)
    table.select(lambda row: row % 1000 == 0)
    table.tree.focus_set()
    window.press("<Return>")
    assert opened == [4000]


def test_dialogs_answer_to_enter_and_escape(window, blank_screen):
    from tutor.ui.widgets import dialogs

    answers = []
    dialogs.ask_text(blank_screen, "Title", "Prompt", answers.append)
    window.fill("名字")
    window.press("<Return>")
    dialogs.confirm(blank_screen, "Title", "Sure?", "Yes", lambda: answers.append("yes"))
    window.press("<Escape>")
    assert (answers, window.dialog) == (["名字"], None)


def test_a_menu_lists_its_items_when_it_opens(window, blank_screen):
    from tutor.ui.widgets.controls import menu_button

    items, picked = [], []
    menu_button(blank_screen, "More", lambda: items).pack()
    items += [("Greyed", None), None, ("Late", lambda: picked.append("late"))]
    window.pick("Late")
    assert picked == ["late"]


def test_chinese_fills_each_line_and_keeps_points_and_punctuation_whole():
    from tutor.ui.widgets.chinese_line_breaks import wrap_chinese

    assert wrap_chinese("下在 h10 就能挡住，很好。", 8, len) == "下在 h10 就\n能挡住，很好。"
    assert wrap_chinese("黑方下在 h10 挡住了，好", 7, len) == "黑方下在 \nh10 挡住\n了，好"
    assert wrap_chinese("连成五子这样就赢了。", 8, len) == "连成五子这样就\n赢了。"
    assert wrap_chinese("English is left to Tk", 5, len) == "English is left to Tk"
