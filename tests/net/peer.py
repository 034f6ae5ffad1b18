"""A node in a process of its own, for the test hosts: commands in and events out, a line of JSON each."""

import asyncio
import json
import sys
import threading
import time

from p2p_spades.errors import Trouble
from p2p_spades.net import Address, Announcement, Finder, Received, Switchboard, ask, diagnose


def secret_of(number):
    return bytes([number + 1]) * 32


def key_of(number):
    return Switchboard("127.0.0.1").plug(secret_of(number)).key


NUMBERS = {key_of(number): number for number in range(4)}


def tell(**event):
    print(json.dumps(event), flush=True)


class Peer:
    """Gossips like the layer above: its latest word to every peer each second, and on every Linked.

    A word of None silences it.
    """

    def __init__(self, network, number, bind):
        self.network, self.number, self.bind = network, number, bind
        self.peers = {}
        self.word = ""

    async def listen(self):
        while True:
            event = await self.network.receive()
            if isinstance(event, Received):
                tell(heard=event.data.decode().rstrip(), sender=NUMBERS[event.key])
            elif self.word is not None:
                self.network.send(event.key, self.word.encode())

    async def gossip(self):
        while True:
            await asyncio.sleep(1)
            await self.say(self.word)

    async def say(self, word):
        self.word = word
        for key in self.peers if word is not None else ():
            self.network.send(key, word.encode())

    async def keep(self, hints):
        self.peers = {key_of(int(n)): [Address.parse(each) for each in texts] for n, texts in hints.items()}
        self.network.keep(self.peers)

    async def idle(self, seconds):
        before = time.process_time()
        await asyncio.sleep(seconds)
        tell(share_of_a_core=(time.process_time() - before) / seconds)

    async def announce(self, name):
        self.network.announce(Announcement(1, bytes(16), name, (), "lobby", 3))

    async def find(self, count):
        async with Finder(self.bind) as finder:
            while len(outward := [s for s in finder.sightings if s.address.host != "127.0.0.1"]) < count:
                await finder.changed()
        tell(found={each.announcement.name: str(each.address) for each in outward})

    async def ask(self, address):
        try:
            tell(answer=(await ask(Address.parse(address), self.bind, 5)).announcement.name)
        except Trouble as trouble:
            tell(answer=str(trouble))

    async def diagnose(self, address):
        diagnosis = await diagnose(self.bind, address and Address.parse(address))
        tell(diagnosis="\n".join(diagnosis.lines), healthy=diagnosis.healthy)


async def main(number, port, bind):
    loop, commands = asyncio.get_running_loop(), asyncio.Queue()

    def read_commands():
        for line in sys.stdin:
            loop.call_soon_threadsafe(commands.put_nowait, json.loads(line))
        loop.call_soon_threadsafe(commands.put_nowait, None)

    threading.Thread(target=read_commands, daemon=True).start()
    async with Switchboard(bind, port).plug(secret_of(number)) as network, asyncio.TaskGroup() as group:
        peer = Peer(network, number, bind)
        tasks = [group.create_task(peer.listen()), group.create_task(peer.gossip())]
        tell(addresses=[str(each) for each in network.addresses])
        while command := await commands.get():
            await getattr(peer, command[0])(command[1])
        for task in tasks:
            task.cancel()


if __name__ == "__main__":
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(main(*json.loads(sys.argv[1])))
