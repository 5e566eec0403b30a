"""A program on a real pseudo-terminal."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import tempfile
import termios

from tests.process.repl_case import ReplCase, process_state
from tests.process.harness import REPL, TIMEOUT

LOCAL_MODES = 3  # their place in the list from tcgetattr
PROMPT = "What is your move? "
AGAIN = "(yes/no)? "
VI_MODE = "set editing-mode vi\nset keyseq-timeout 20"
CTRL_C, CTRL_D, CTRL_R, CTRL_Z, UP = "\x03", "\x04", "\x12", "\x1a", "\033[A"


def plain(output):
    """The output without escape sequences, and with LF for a line end."""
    return re.sub(r"\033\[[?\d;]*[A-Za-z]|\r", "", output)


def become_foreground():
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)
    for number in (signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP):
        signal.signal(number, signal.SIG_DFL)  # the test runner may have inherited them ignored


class Terminal:
    def __init__(self, command, **options):
        self.master, self.slave = os.openpty()
        self.resize(80)
        self.first_modes = self.modes()
        # Ctrl-C would flush the output after sending its signal, and so race the program's answer.
        self.first_modes[LOCAL_MODES] |= termios.NOFLSH
        termios.tcsetattr(self.slave, termios.TCSANOW, self.first_modes)
        self.unread = ""
        self.process = subprocess.Popen(
            command, stdin=self.slave, stdout=self.slave, stderr=self.slave,
            start_new_session=True, preexec_fn=become_foreground, **options,
        )

    def close(self):
        """Hangs up, as closing the window does."""
        if self.master is not None:
            os.close(self.master)
            os.close(self.slave)
            self.master = None
        return self.process.wait(TIMEOUT)

    def modes(self):
        return termios.tcgetattr(self.slave)

    def resize(self, columns):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))

    def type(self, keys):
        os.write(self.master, keys.encode(errors="surrogateescape"))

    def awaits_a_key(self):
        """Whether the program has read all that was typed, and sleeps."""
        unread = select.select([self.slave], [], [], 0)[0]
        return not unread and process_state(self.process.pid) == "S"

    def expect(self, text):
        """Waits for the text, and returns the output up to its end."""
        while text not in self.unread:
            if not select.select([self.master], [], [], TIMEOUT)[0]:
                raise AssertionError(f"{text!r} never came after {self.unread!r}")
            self.unread += os.read(self.master, 65536).decode("latin-1")
        end = self.unread.index(text) + len(text)
        output, self.unread = self.unread[:end], self.unread[end:]
        return output

    def enter(self, keys, until=PROMPT):
        """Types the keys and Enter, and returns what came after the line."""
        self.type(keys + "\r")
        self.expect("\n")
        return self.expect(until)


class TerminalCase(ReplCase):
    LOCALE = "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8"
    INPUTRC = ""

    def setUp(self):
        super().setUp()
        inputrc = tempfile.NamedTemporaryFile("w")
        self.addCleanup(inputrc.close)
        print(self.INPUTRC, file=inputrc, flush=True)
        self.env.update(LC_ALL=self.LOCALE, INPUTRC=inputrc.name)

    def open(self, command):
        terminal = Terminal(command, env=self.env, cwd=self.home)
        self.addCleanup(terminal.close)
        return terminal

    def start(self, *flags, until=PROMPT):
        terminal = self.open([REPL, *flags])
        terminal.expect(until)
        return terminal

    def say(self, terminal, entry, until=PROMPT):
        return plain(terminal.enter(entry, until))

    def leave(self, terminal):
        terminal.type(CTRL_D)
        terminal.expect("\nGoodbye!\r\n")
        self.assertEqual(terminal.process.wait(TIMEOUT), 0)
        self.assertEqual(terminal.modes(), terminal.first_modes)
