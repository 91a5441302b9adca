from tutor.lab.sample_positions import TINY_CASES
from tutor.lab.steps.tree_picture import NodeStyle
from tutor.ui.shell.routes import LabRoute


def open_page(window, name):
    page = window.as_guest(LabRoute(page=name))
    window.settle()
    return page


def click(window, *texts):
    for text in texts:
        window.click(text)
        window.settle()


def click_node(window, path):
    tree = window.screen.tree
    box = next(box for box in tree.layout.boxes if box.drawn.path == path)
    at = {"x": box.x * tree.unit - tree.canvasx(0), "y": box.y * tree.unit - tree.canvasy(0)}
    for event in ("<Button-1>", "<ButtonRelease-1>"):
        tree.event_generate(event, **{name: round(value) for name, value in at.items()})
    window.settle()


def test_uct_is_stepped_through_and_its_tree_is_clicked_and_zoomed(window):
    page = open_page(window, "uct")
    for phase in ("Selection", "Expansion", "Playout", "Back-up"):
        click(window, "Next phase")
        assert window.sees(f"of 4: {phase}")
    click(window, "+100", "+")
    assert page.scene.tree.figures == "N = 101" and page.tree.zoom > 1
    path = page.scene.tree.children[1].path
    click_node(window, path)
    assert window.sees(f"Moves after {path[0]}")
    window.pick("Copy the command")
    assert window.root.clipboard_get().endswith(f"--seed 1 --step 404 --node {path[0]}")


def test_alpha_beta_follows_a_clicker_and_keeps_its_place(window):
    open_page(window, "alphabeta")
    window.press("<Next>", "<Next>", "<Prior>")
    assert window.sees("Node 2 of")
    click(window, "Next cut-off")
    window.app.rebuild()
    window.settle()
    assert window.sees("Cut-off: ")
    click(window, "To the end")
    assert window.sees("The search is over")
    assert NodeStyle.PRUNED in {box.drawn.style for box in window.screen.tree.layout.boxes}


def test_the_class_predicts_a_cut_off(window):
    open_page(window, "alphabeta")
    click(window, "Predict", "Next cut-off", "Previous")
    assert window.sees("is this a cut-off?") and not window.sees("Now α")
    [right] = window.screen.scene.question.right
    click(window, right.replace("cut-off", "go on"))
    assert window.sees("Not quite (0 of 1)") and window.sees("Cut-off: ")
    click(window, "Previous", right)
    assert window.sees("Right (1 of 2)")


def test_the_class_predicts_the_next_child_on_the_tree(window):
    page = open_page(window, "uct")
    click(window, "+10", "Predict", "Next phase")
    assert window.sees("Which move is next?") and not page.scene.sums
    click_node(window, page.snapshot.path[:1])
    assert window.sees("(1 of 1)") and "ln 10 /" in page.scene.sums[0]


def test_each_page_has_its_own_tiny_case_until_a_position_is_chosen(window):
    lab = open_page(window, "uct").lab
    assert lab.position == TINY_CASES["uct"].sample.position
    window.pick("Guided UCT")
    window.pick("A quiet opening")
    window.screen.reopen(page="alphabeta")
    assert len(lab.position.moves) == 6
    window.screen.reopen(page="uct")
    window.pick("The tiny case")
    window.settle()
    assert len(window.screen.scene.tree.children) == 4
