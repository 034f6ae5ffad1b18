from p2p_spades.ui.plain.console import Typed
from p2p_spades.ui.plain.player import play
from p2p_spades.ui.plain.program import device
from tests.ui.devices import visit_to
from tests.ui.stepping import Stepped


class Keyboard(Stepped):
    """The console of the plain prompt."""

    def __init__(self, session, *, scripted=False, pace_s=0):
        super().__init__()
        self.scripted, self.questions, self.bells, self.rests = scripted, [], 0, []
        self._shown = ""
        self.begin(play(visit_to(session, device(is_scripted=scripted), pace_s), self))

    def type(self, *lines):
        return super().type(*(Typed(line) if isinstance(line, str) else line for line in lines))

    @property
    def shown(self):
        return self.settle()._shown

    def sees(self, text):
        return self.wait_until(lambda: text in self._shown)

    def show(self, text):
        self._shown += text + "\n"
        self._wrote.set()

    def ask(self, question):
        self.questions.append(question)

    def rest(self, status):
        self.rests.append(status)

    def ring(self):
        self.bells += 1
