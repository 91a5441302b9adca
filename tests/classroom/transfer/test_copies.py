"""Which files each side sends."""

import re
from importlib import import_module
from pathlib import Path

import tutor
from tutor.classroom.transfer.pupil_file_copies import RULES, TeacherSidePupilFolder, pupils_copy


def test_every_rule_that_a_store_declares_reaches_the_merge():
    root, declared = Path(tutor.__file__).parent, []
    for path in root.rglob("*.py"):
        for name in re.findall(r"(?m)^MERGE_RULES?(?= =)", path.read_text("utf-8")):
            module = ".".join(path.relative_to(root.parent).with_suffix("").parts)
            found = getattr(import_module(module), name)
            declared += found if isinstance(found, tuple) else [found]
    assert sorted(rule.files for rule in declared) == sorted(rule.files for rule in RULES)


def test_keys_and_caches_stay_and_only_the_teacher_sends_notes(school):
    pupil, notes = school.pupil(), "games/attached/annotation"
    for folder in ("bundles", "report", "local", "games/index", "games/bin/index", notes, "stars"):
        pupil.home_of(pupil.id).at(*folder.split("/")).write("a", 1)
    with pupils_copy(pupil) as copy:
        assert [file.key for file in copy.files()] == ["stars/a"]
    with TeacherSidePupilFolder(school.teacher, pupil.id).opened() as copy:
        keys = [file.key for file in copy.files() if "/memberships/" not in file.key]
        assert keys == [f"{notes}/a", "stars/a"]
