"""The pupils' profiles added up: what the class overlooks, and whose weakness each trait is."""

from dataclasses import dataclass
from itertools import takewhile

from gomoku import StopSignal
from tutor.classroom.roster.classroom import Classroom
from tutor.common.concepts import PositionTrait
from tutor.i18n import _
from tutor.profile.store import WeaknessProfileCache
from tutor.profile.weaknesses import ChanceCount


@dataclass(frozen=True)
class ClassWeaknessSummary:
    """`weak` and `cured` are account names."""

    trait: PositionTrait
    tally: ChanceCount
    weak: list[str]
    cured: list[str]

    @property
    def summary(self) -> str:
        lines = {_("A weakness of: {names}"): self.weak, _("Overcome by: {names}"): self.cured}
        said = (text.format(names=", ".join(names)) for text, names in lines.items() if names)
        return "\n".join(said) or _("It does not stand out for any pupil.")


def class_traits(
    classroom: Classroom, limit: int | None = None, stop: StopSignal | None = None
) -> list[ClassWeaknessSummary]:
    """The weakness of most pupils first. `limit` is that of `WeaknessProfileCache.profile`."""
    pupils = takewhile(lambda _pupil: not (stop and stop.is_set()), classroom.pupils())
    profiles = {
        it.username: WeaknessProfileCache(classroom.session, it.id).profile(limit, stop)
        for it in pupils
    }
    rows = []
    for trait in PositionTrait:
        if tallies := [it.tallies[trait] for it in profiles.values() if trait in it.tallies]:
            weak = [n for n, it in profiles.items() if trait in (w.trait for w in it.weaknesses)]
            cured = [n for n, it in profiles.items() if trait in (w.trait for w in it.cured)]
            total = ChanceCount(*map(sum, zip(*tallies, strict=True)))
            rows.append(ClassWeaknessSummary(trait, total, weak, cured))
    return sorted(rows, key=lambda it: (-len(it.weak), -it.tally.miss_rate))
