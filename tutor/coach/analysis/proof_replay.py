"""Playing a proof through on the board, against any defence that the student cares to try."""

from gomoku import Move, Position, Proof, five_points


def defend(after_attack: Position, proof: Proof, defence: Move) -> tuple[Position, Proof | None]:
    """The position after a defence to `proof.move`, and how the win goes on if it is not over."""
    position = after_attack.play(defence, allow_forbidden=True)
    if position.outcome:
        return position, None
    fives = five_points(position, position.to_move)
    return position, Proof(fives[0]) if fives else proof.answer(defence)


class ProofReplay:
    """The attacker's moves play themselves, so `position` always waits for a defence or is over."""

    def __init__(self, start: Position, proof: Proof) -> None:
        self.start, self.plies = start, proof.plies
        self._steps: list[tuple[Position, Proof | None]] = [(start.play(proof.move), proof)]

    @property
    def position(self) -> Position:
        return self._steps[-1][0]

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.position.moves[len(self.start.moves) :]

    @property
    def is_over(self) -> bool:
        return self.position.outcome is not None

    @property
    def can_go_back(self) -> bool:
        return len(self._steps) > 1

    def defend(self, defence: Move) -> None:
        """Play a defence, even a forbidden one, and the attacker's answer."""
        position, proof = self._steps[-1]
        if proof and not position.outcome:
            position, rest = defend(position, proof, defence)
            self._steps.append((position.play(rest.move) if rest else position, rest))

    def forward(self) -> None:
        """Play the defence that resists longest."""
        position, proof = self._steps[-1]
        if proof and not position.outcome:
            self.defend(proof.longest_defence(position))

    def back(self) -> None:
        if self.can_go_back:
            self._steps.pop()
