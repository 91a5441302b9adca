"""A live lesson, on the teacher's screen and on the pupils'."""

from tutor.i18n import N_
from tutor.ui.shell.destination import Destination

SCREENS = {
    "live": Destination("classroom.live.start:open_lesson", N_("Live"), "broadcast", "teachers"),
    "live-board": Destination("classroom.live.board:TeacherBoardScreen"),
    "live-pupil": Destination("classroom.live.close_up:CloseUpScreen"),
    "live-projector": Destination("classroom.live.close_up:PupilProjector"),
    "live-code": Destination("classroom.live.wall:project_code"),
    "live-join": Destination("classroom.live.join:JoinScreen"),
    "live-shown": Destination("classroom.live.shown:ShownScreen"),
    "live-classmates": Destination("classroom.live.classmates:ClassmatesScreen"),
    "live-game": Destination("classroom.live.game:GameScreen"),
}
ON_ENTER = "classroom.live.resume:resume"
