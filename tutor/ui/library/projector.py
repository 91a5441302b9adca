"""The study board's line as slides, with nothing on them that gives the next move away."""

from tutor.ui.library.board_screen import note_overlays
from tutor.ui.library.captions import state_of
from tutor.ui.shell.app import App
from tutor.ui.shell.projector import Slide, SlidesScreen
from tutor.ui.shell.routes import StudySlidesRoute


def project(app: App, route: StudySlidesRoute) -> SlidesScreen:
    """A move's comment and marks are its answer. The study follows the slides."""
    study, tree = route.study, route.study.record.tree
    nodes = [0, *tree.path(tree.leaf(study.node))]

    def slide_at(index: int) -> Slide:
        study.go_to(nodes[index])
        marks = list(note_overlays(study.note))
        return Slide(state_of, study.position, answer=study.note.comment, answer_overlays=marks)

    projector = SlidesScreen(app, route, "", len(nodes), slide_at, nodes.index(study.node))
    projector.board.symmetry = study.symmetry
    return projector
