"""One message of each kind."""

from gomoku import OpeningRule, Rule, parse_point, parse_position
from tutor.classroom.live import messages as say
from tutor.classroom.live.game import LiveGame, LivePlayer, LiveTerms
from tutor.common.game_state import GameEnding

ID = "a" * 24
PERSON, POINT, POSITION = LivePlayer(ID, "王伟"), parse_point("k9"), parse_position("h8i9j10")
TERMS = LiveTerms(Rule.RENJU, 15, OpeningRule.RIF, 300, 5)
GAME = LiveGame(
    ID, (PERSON, LivePlayer("b" * 24, "Ann")), TERMS, "2030", ("h8",), verdict=GameEnding()
)
SHOWN = say.ShownBoard(ID, POSITION, {"en": "Look"}, (POINT,), (POINT,), asks=True)

REQUESTS = [
    say.Hello(),
    say.AskLesson(),
    say.ListNames(b"A", b"proof"),
    say.AskSalt(ID),
    say.SignIn(b"A", b"proof"),
    say.Upload(0, b"\0\xff", is_last=False),
    say.Download(0),
    say.EnterRoom("ab", is_back=True, game=ID),
    say.LeaveRoom(),
    say.PupilActivity("play", POSITION, awaits_move=True, wrong_tries=1),
    say.RaiseHand(is_up=True),
    say.Vote(ID, POINT),
    say.ListClassmates(),
    say.Challenge(ID, TERMS),
    say.AnswerChallenge(ID, accepts=True),
    say.PlayMove(ID, 0, "h8"),
    say.TakeAction(ID, say.GameAction.RESIGN),
]
FROM_THE_HOST = [
    say.Done(),
    say.Refusal("too-soon", "Wait {seconds} s", {"seconds": "3"}),
    say.HostGreeting("ab", "cd", "ef", "01", ID),
    say.LessonOffer(b"B"),
    say.Names((say.ServedClass(ID, "3A", (PERSON,)),), b"proof"),
    say.Salt("$2b$12$" + "a" * 21 + "e", b"B"),
    say.SignedIn(ID, "ab", b"proof"),
    say.SyncPiece(b"x", is_last=True),
    say.Classmates((PERSON,), ()),
    say.TeacherControls(shown=SHOWN, tally=(say.VoteCount(POINT, 3),)),
    say.PupilStatus(True, POINT, PERSON, (say.Invitation(PERSON, TERMS),)),
    say.SyncNeeded(),
    say.CurrentGame(GAME, 1.5),
    say.Disconnect(is_over=True),
]
