"""What is stored about a user and about a class."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from accounts._passwords import SALT_LENGTH


class Role(StrEnum):
    STUDENT = "student"
    TEACHER = "teacher"


@dataclass(frozen=True)
class Account:
    id: str
    username: str
    name: str
    role: Role
    password_hash: str = field(repr=False)
    recovery_hash: str = field(default="", repr=False)
    approved: bool = False  # as a teacher
    number: str = ""  # the school's student number
    class_id: str = ""
    archived: bool = False
    # The public key of every password that a student has had, so that old work still verifies.
    public_keys: tuple[str, ...] = field(default=(), repr=False)
    # Set on a copy that came from a teacher's computer: that teacher's public key, and the
    # serial number of the copy. Only a later copy from the same teacher replaces it.
    issuer: str = ""
    serial: int = 0
    home_class: str = ""  # the pupil's class in the school, where a club draws on several
    had_card: bool = False  # noted when a pupil with a card makes a recovery code

    @property
    def salt(self) -> str:
        """The part of the hash that is no secret. With the password it gives the hash again."""
        return self.password_hash[:SALT_LENGTH]

    @property
    def is_teacher(self) -> bool:
        return self.role is Role.TEACHER and self.approved

    @property
    def awaits_approval(self) -> bool:
        return self.role is Role.TEACHER and not self.approved


@dataclass(frozen=True)
class SchoolClass:
    id: str
    name: str
    teacher_id: str
    code: str = field(repr=False)  # typed by a pupil to join
    issuer: str = ""  # as in Account
    serial: int = 0
    colleagues: tuple[str, ...] = ()  # the ids of the other teachers who have it

    @property
    def teachers(self) -> tuple[str, ...]:
        return self.teacher_id, *self.colleagues

    def is_taught_by(self, teacher_id: str) -> bool:
        return teacher_id in self.teachers

    def with_teachers(self, first: str, *others: str) -> "SchoolClass":
        return replace(self, teacher_id=first, colleagues=others)


@dataclass(frozen=True)
class Pupil:
    """A line of a roster."""

    name: str
    number: str = ""
    home_class: str = ""


@dataclass(frozen=True)
class SignInCard:
    """A pupil's new sign-in code. Only its hash is stored, so it can be shown just this once."""

    account: Account
    code: str = field(repr=False)
