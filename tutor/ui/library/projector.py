"""The study board's line as slides, with nothing on them that gives the next move away."""

from tutor.library.study import Study
from tutor.ui.library.captions import state_of
from tutor.ui.library.parts import note_overlays
from tutor.ui.shell.app import App
from tutor.ui.shell.projector import Projector, Slide


def project(app: App, study: Study, index: int | None = None) -> Projector:
    """A move's comment and marks are its answer. The study follows the slides."""
    tree = study.record.tree
    nodes = [0, *tree.path(tree.leaf(study.node))]

    def slide_at(index: int) -> Slide:
        study.go_to(nodes[index])
        marks = list(note_overlays(study.note))
        return Slide(state_of, study.position, answer=study.note.comment, answer_overlays=marks)

    start = nodes.index(study.node) if index is None else index
    projector = Projector(app, "", len(nodes), slide_at, start)
    projector.board.symmetry = study.symmetry
    return projector
