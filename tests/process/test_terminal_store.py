"""Games that keep themselves: games, resume and --resume."""

import os
import re
import resource
import signal
import subprocess

from tests.process.repl_case import X_WINS, last_board
from tests.process.harness import REPL, TIMEOUT, game_of
from tests.process.terminal import AGAIN, PROMPT, TerminalCase, plain

NOTICE = "Your last game is unfinished"


class Store(TerminalCase):
    def setUp(self):
        super().setUp()
        self.folder = self.home / ".local/state/ttt/games"

    def stored(self):
        """The moves of each stored game, oldest first."""
        return [game_of(path.read_text()).split("moves=")[1]
                for path in sorted(self.folder.iterdir())]

    def first_screen(self, *flags):
        terminal = self.open([REPL, *flags])
        screen = plain(terminal.expect(PROMPT))
        self.leave(terminal)
        return screen

    def test_a_game_outlives_every_way_of_leaving(self):
        def kill(terminal):
            terminal.process.send_signal(signal.SIGKILL)
            terminal.process.wait(TIMEOUT)
        for end in (self.leave, kill, lambda terminal: terminal.close()):
            terminal = self.start("--level", "best", "--first", "x")
            terminal.enter("1")
            end(terminal)
            self.assertIn(NOTICE, self.first_screen())
            screen = self.first_screen("--resume")
            self.assertNotIn(NOTICE, screen)
            self.assertIn("You are X. The computer is O, at level best.", screen)
            self.assertEqual(last_board(screen), "X23/4O6/789")
        self.assertEqual(self.stored(), ["1,5"] * 3)

    def test_games_lists_them_and_resume_goes_on_in_the_same_one(self):
        terminal = self.start()
        for entry in ("5", "1", "undo", "size 4", "level 3", "side x", "new", "human", "1",
                      "size 3", *X_WINS[:4]):
            terminal.enter(entry)
        terminal.enter("3", AGAIN)
        listed = re.findall(r"\d\. \d{4}-\d\d-\d\d \d\d:\d\d  (.*)",
                            self.say(terminal, "games", AGAIN))
        self.assertEqual(listed, ["3x3, two people, 5 moves, X won",
                                  "4x4, two people, 1 move, unfinished",
                                  "3x3, two people, 1 move, unfinished"])
        self.assertIn("no such game", terminal.enter("resume 4", AGAIN))
        terminal.enter("resume 3")
        self.assertEqual(last_board(self.say(terminal, "redo")), "O23/4X6/789")
        terminal.enter("9")
        self.leave(terminal)
        self.assertEqual(self.stored(), ["1", "1,4,2,5,3", "5,1,9"])

    def test_a_finished_game_or_an_empty_board_is_not_mentioned(self):
        self.assertNotIn(NOTICE, self.first_screen())
        terminal = self.start()
        for entry in X_WINS[:4]:
            terminal.enter(entry)
        for entry in ("3", "goto 2\rgoto 5"):
            terminal.enter(entry, AGAIN)
        terminal.enter("goto 1")
        self.leave(terminal)
        self.assertNotIn(NOTICE, self.first_screen())
        self.assertEqual(self.stored(), ["1,4,2,5,3"])

    def test_two_programs_that_go_on_with_one_game_both_keep_theirs(self):
        first = self.start()
        first.enter("5")
        second = self.start("--resume")
        for terminal, move in ((first, "1"), (second, "2"), (first, "3")):
            terminal.enter(move)
        self.assertEqual(self.stored(), ["5,1,3", "5,2"])

    def test_a_store_that_cannot_be_written_is_said_once(self):
        self.folder.parent.mkdir(parents=True)
        self.folder.write_text("in the way")
        terminal = self.start()
        output = "".join(self.say(terminal, move) for move in "519")
        self.assertEqual(output.count("Games cannot be stored"), 1)
        self.assertEqual(last_board(output), "O23/4X6/78X")
        self.leave(terminal)

    def test_a_full_disk_leaves_the_last_whole_game(self):
        self.env["GCOV_PREFIX"] = os.devnull
        terminal = self.start()
        terminal.enter("5")
        resource.prlimit(terminal.process.pid, resource.RLIMIT_FSIZE, (40, 40))
        self.assertIn("File too large", terminal.enter("1"))
        self.leave(terminal)
        self.assertEqual(self.stored(), ["5"])

    def test_a_damaged_game_is_named_and_the_others_are_listed(self):
        terminal = self.start()
        terminal.enter("5")
        (self.folder / "99999999.ttt").write_text("# ttt-game version=1\n")
        self.assertRegex(self.say(terminal, "games"), "1. .*cut short.*\n  2. .*unfinished")
        self.assertIn("Cannot resume: line 1", terminal.enter("resume 1"))
        self.assertEqual(last_board(self.say(terminal, "board")), "123/4X6/789")
        self.leave(terminal)

    def test_a_piped_run_stores_nothing(self):
        self.play("5", "2", "comment hi", "practice", "1", "games")
        self.assertEqual(list(self.home.iterdir()), [])
        done = self.run_repl(None, "--resume", stdin=subprocess.DEVNULL)
        self.assertEqual(done.returncode, 1)
        self.assertIn("no games are stored", done.stderr)

    def test_saving_asks_before_it_replaces_another_game(self):
        terminal = self.start()
        for entry in ("5", "save g", "1", "save g", "undo", "2", "save g", "new"):
            self.assertNotIn("Replace", terminal.enter(entry))
        kept = (self.home / "g").read_text()
        self.assertIn("g holds another game.", terminal.enter("save g", AGAIN))
        self.assertIn("Not saved.", terminal.enter(""))
        self.assertEqual((self.home / "g").read_text(), kept)
        self.leave(terminal)
