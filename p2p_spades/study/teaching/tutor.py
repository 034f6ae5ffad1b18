"""Takes a learner through the lessons. A wrong move is explained, and the learner tries again."""

from p2p_spades.bots import reasons
from p2p_spades.engine import STANDARD, Card, Game, Move, Position, cards, read_move
from p2p_spades.node.plans import Setup
from p2p_spades.protocol.text import NICKNAMES
from p2p_spades.study.teaching.lessons import LESSONS, Lesson, Task
from p2p_spades.study.teaching.open_table import OpenTable
from p2p_spades.table import events as ev
from p2p_spades.view.coaching import Coaching, Dismissed

_SEAT = 0


def moves_in(text: str) -> list[Move]:
    return [read_move(word) for word in text.split()]


def start_of(lesson: Lesson) -> Game:
    game = Game.start(STANDARD, dealer=_SEAT, bags=(lesson.bags, 0))
    for move in moves_in(lesson.past):
        game = game.after(move)
    return game


class Tutor(OpenTable):
    def __init__(self, setup: Setup, first: int = 1) -> None:
        super().__init__(setup)
        self._first = first
        self._hint: Move = 0

    async def conduct(self) -> None:
        for number, lesson in enumerate(LESSONS[self._first - 1 :], self._first):
            held = cards(lesson.held)
            self.sit(f"Lesson {number} of {len(LESSONS)}: {lesson.title}", _SEAT, start_of(lesson))
            self.show(ev.Dealt(self.game, held))
            await self.pause(_named(lesson.opening), "Go on")
            for step in lesson.script:
                if isinstance(step, Task):
                    await self._set(step, held)
                else:
                    for move in moves_in(step):
                        self.make(move)
            await self.pause(_named(lesson.closing), "Next lesson" if number < len(LESSONS) else "Finish")
        self.show(Dismissed("Those are all the lessons."))

    async def advise(self, position: Position) -> ev.Hinted:
        return ev.Hinted(self._hint, reasons.reason_for(position, self._hint))

    async def _set(self, task: Task, held: tuple[Card, ...]) -> None:
        right = moves_in(task.right)
        position = Position(self.game, set(held).difference(self.game.hand.plays))
        self._hint = right[0]
        self.show(Coaching(_named(task.tip)))
        while (move := await self.ask(position)) not in right:
            self.show(Coaching(_named(task.otherwise)))
        self.make(move)


def _named(text: str) -> str:
    return reasons.named(text, ["", *NICKNAMES.values()][: STANDARD.players], _SEAT)
