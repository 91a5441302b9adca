"""What the program shows of a data folder, in the form of the files in `v2/shown/`."""

from gomoku import format_moves
from tests.release import inside
from tests.release.stored import CLASS, ask, sign_in

_GAME_FIELDS = ("title", "tags", "black", "white", "date", "event", "opponent", "hints", "undos")


def to_the_teacher(home):
    def of_class(command, *more):
        return ask(home, "class", command, CLASS, *more)

    homework, events = of_class("homework"), ask(home, "event", "list")
    titles = [row["title"] for row in homework]
    return {
        "classes": ask(home, "class", "list"),
        "applicants": ask(home, "account", "pending"),
        "pupils": of_class("pupils"),
        "groups": of_class("group"),
        "attendance": of_class("attendance"),
        "homework": homework,
        "marks": {title: of_class("homework", title) for title in titles},
        "questions": {title: of_class("questions", title) for title in titles},
        "report": of_class("report"),
        "events": events,
        "standings": {row["name"]: ask(home, "event", "standings", row["name"]) for row in events},
        "pairings": {row["name"]: ask(home, "event", "pairings", row["name"]) for row in events},
        "own_puzzles": [
            [format_moves(puzzle.position.moves), format_moves(puzzle.answers)]
            for puzzle in inside.TeacherPuzzleStore(sign_in(home, "teacher")).all()
        ],
        "experience": ask(home, "experience", "show", user=None),
    }


def to_a_pupil(home, name):
    session = sign_in(home, name)
    inside.open_feedback(session)
    games, running = inside.SavedGameStore(session), inside.game_in_progress(session)
    return {
        "homework": inside.homework_seen_by(session),
        "help_is_closed_by": inside.homework_that_closes_help(session),
        "games": {each.id: _game(games, each.id) for each in sorted(games.entries(), key=str)},
        "deleted_games": sorted(entry.id for entry in games.deleted_entries()),
        "running_game": running and format_moves(running.position.moves),
        "attempts": [
            [int(each.at), each.item, each.solved, format_moves(each.wrong_moves), each.hints]
            for each in inside.attempts_of(session)
        ],
        "progress": inside.progress_seen_by(session),
        "rush_record": inside.setting(session, "rush_best", 0),
    }


def _game(games, game_id):
    record, annotation = games.load(game_id), games.annotation(game_id)
    reviews = inside.ReviewStore(games.session)
    summary = reviews.summary(game_id)
    return {
        **{field: getattr(record, field) for field in _GAME_FIELDS},
        "rule": record.rules.rule.value,
        "moves": format_moves(record.moves),
        "nodes": len(record.tree),
        "result": record.result and record.result.value,
        "notes": _comments(record),
        "teachers_notes": annotation and _comments(annotation.record),
        "grades": summary and [move.grade.value for move in reviews.behind(summary).moves],
    }


def _comments(record):
    comments = (record.tree.note(node).comment for node in range(len(record.tree)))
    return {str(node): comment for node, comment in enumerate(comments) if comment}
