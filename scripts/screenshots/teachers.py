"""The pictures of docs/guide/teachers.md."""

import random

from scripts.screenshots.demo import NUMERALS, OPPONENT
from scripts.screenshots.stage import Stage
from tutor.classroom import desk
from tutor.classroom.homework import GameTask


def take(stage: Stage) -> None:
    demo, chance = stage.demo, random.Random(1)
    homework = demo.classroom.assign(
        stage.say("Week 1", "第一周作业"), games=GameTask(OPPONENT, 3), max_hints=2
    )
    for pupil in demo.pupils:
        demo.play_games(pupil)
        for game in range(chance.choice((1, 3, 3, 3))):
            result = chance.choice(("won", "won", "lost"))
            desk.record_game(pupil, homework.id, f"game{game}", result, 0, 0, 300)

    for page in ("pupils", "homework", "dashboard"):
        stage.enter(demo.teacher, "classes", page=page)
        stage.shoot(f"class-{page}")

    screen = stage.enter(demo.teacher, "class-roster", class_id=demo.classroom.id)
    lines = (
        f"{number:03} " + stage.say(f"Pupil {number}", f"学生{numeral}")
        for number, numeral in enumerate([*NUMERALS, "九", "十"], 1)
    )
    screen.text.insert("1.0", "\n".join(lines))
    stage.window.wait(lambda: screen.table.rows, 20)
    stage.shoot("class-roster")

    stage.enter(demo.teacher, "class-assign", class_id=demo.classroom.id)
    stage.window.fill(stage.say("Week 2", "第二周作业"))
    stage.click("Add")
    stage.shoot("class-assign")
    demo.classroom.assign(stage.say("Week 2", "第二周作业"), games=GameTask(OPPONENT, 2))
    stage.enter(demo.pupil, "homework")
    stage.shoot("homework", height=420)
