"""ttt-gui as a process: flags, no display, and engines that die, babble or say nothing."""

import os
import select
import shlex
import signal
import subprocess
import sys

from tests.process.harness import ENGINE, ROOT, TIMEOUT, FolderCase
from tests.process.desktop import Gui, wait_for, xdotool

COMMAND = (sys.executable, ROOT / "scripts" / "ttt-gui")
REAL_ENGINE = shlex.quote(str(ENGINE))


class FaultTest(FolderCase):
    def gui(self, engine_script=f"exec {REAL_ENGINE}", *flags):
        engine = self.folder / "engine"
        engine.write_text(f"#!/bin/sh\necho $$ >>started\n{engine_script}\n")
        engine.chmod(0o755)
        return Gui(*COMMAND, "--engine", engine, *flags, cwd=self.folder)

    def engines(self):
        return [int(pid) for pid in (self.folder / "started").read_text().split()]

    def assert_gives_up(self, gui, cause):
        status, errors = gui.finish()
        self.assertEqual(status, 1)
        self.assertRegex(errors, rf"\Attt-gui: [ -~]*{cause}[ -~]*\n\Z")

    def test_the_game_outlives_engine_after_engine(self):
        with self.gui() as gui:
            gui.expect("X to move")
            for number, key in enumerate("1425"):
                os.kill(self.engines()[number], signal.SIGKILL)
                wait_for(lambda: len(self.engines()) == number + 2)
                gui.press(key)
                gui.expect("X to move" if number % 2 else "O to move")
            gui.press("u", "6", "3")
            gui.expect("X wins!")
            gui.press("ctrl+q")
            self.assertEqual(gui.finish(), (0, ""))

    def test_the_computer_moves_though_its_engine_died_thinking(self):
        dies_once = f"""[ -e died ] && exec {REAL_ENGINE}
            while read -r line; do
                case $line in hint*) touch died; exit;; esac
                echo "$line" | {REAL_ENGINE}
            done"""
        with self.gui(dies_once, "--vs-ai") as gui:
            gui.expect("Your move")
            self.assertEqual(len(self.engines()), 2)

    def test_it_gives_up_on_an_engine_that_keeps_dying_but_keeps_the_game(self):
        with self.gui(f"[ -e broken ] || exec {REAL_ENGINE}") as gui:
            gui.expect("X to move")
            gui.press("1", "4", "2")
            gui.expect("O to move")
            (self.folder / "broken").touch()
            os.kill(self.engines()[0], signal.SIGKILL)
            gui.expect("No engine")
            self.assertEqual(len(self.engines()), 4)
            (self.folder / "broken").unlink()
            gui.press("5", "3")
            gui.expect("X wins!")
            gui.press("ctrl+q")
            self.assertEqual(gui.finish(),
                             (0, "ttt-gui: The engine keeps failing: it stopped running.\n"))

    def test_a_program_that_is_no_engine_gets_one_plain_line(self):
        greets = "read -r _; echo ok protocol=1; read -r _; echo ok; read -r _"
        for script, cause in (
                ("exit 3", "stopped running"),
                ("exec cat", "not a reply"),
                (r"printf '\033[2J\377\n'; exec sleep 600", "not a reply"),
                ("exec cat /dev/zero", "no end"),
                ("echo ok protocol=2; exec sleep 600", "protocol 1"),
                (f"{greets}; echo ok size=3x3 board=x; exec sleep 600", "does not fit"),
                ("exec sleep 600", "does not answer")):
            with self.subTest(script), self.gui(script) as gui:
                self.assert_gives_up(gui, cause)
                self.assertRaises(ProcessLookupError, os.kill, self.engines()[-1], 0)

    def test_a_missing_engine_is_named(self):
        with Gui(*COMMAND, "--engine", "/no/such engine") as gui:
            self.assert_gives_up(gui, "/no/such engine.*No such file")

    def test_a_game_that_the_engine_refuses_is_explained(self):
        with self.gui(f"exec {REAL_ENGINE}", "-k", "9") as gui:
            self.assert_gives_up(gui, "3")

    def test_no_engine_outlives_a_killed_window(self):
        for number in (signal.SIGKILL, signal.SIGTERM, signal.SIGINT):
            with self.subTest(number), self.gui(f"exec {REAL_ENGINE}", "--size", "26") as gui:
                gui.expect("Black to move")
                gui.press("a", "space")
                gui.expect("White to move")
                gui.process.send_signal(number)
                # The engine shares the window's stderr, which ends only when both have gone.
                self.assertTrue(select.select([gui.process.stderr], [], [], TIMEOUT)[0])
                self.assertEqual(gui.finish(), (-number, ""))

    def test_an_old_tk_is_refused(self):
        script = ("import sys, tkinter; tkinter.TkVersion = 8.5\n"
                  "from ttt.gui.main import main; sys.exit(main())")
        with Gui(sys.executable, "-c", script, cwd=ROOT / "scripts") as gui:
            self.assert_gives_up(gui, "has Tk 8.5.*needs 8.6")

    def test_load_takes_the_players_from_the_file_unless_a_flag_names_them(self):
        (self.folder / "game").write_text(
            "# ttt-game version=1\n# ttt-players opponent=human level=easy side=o\n"
            "new size=3x3 k=3 first=x moves=1,4,2,5\n# ttt-end\n")
        for flags, headline in (([], "X to move"), (["--level", "best"], "Computer wins")):
            with self.subTest(flags), Gui(*COMMAND, "--load", "game", *flags,
                                          cwd=self.folder) as gui:
                gui.expect(headline)

    def test_renju_has_its_own_board_unless_a_flag_names_one(self):
        for flags, headline in (([], "Black to move"), (["--size", "7"], "X to move")):
            with self.subTest(flags), self.gui(f"tee requests | {REAL_ENGINE}", "--rule", "Renju",
                                               *flags) as gui:
                gui.expect(headline)
                wait_for(lambda: " rule=renju" in (self.folder / "requests").read_text())

    def test_an_engine_that_chooses_a_foul_is_given_up(self):
        self.write("game", "# ttt-game version=2\n# ttt-players opponent=computer level=1 side=o\n"
                   "new size=7x7 k=5 first=x rule=renju moves=1,43,3,45,5,47,7,49\n# ttt-end\n")
        fouls = f"{REAL_ENGINE} | sed -u 's/^ok move=.*/ok move=4/'"
        with self.gui(fouls, "--load", "game") as gui:
            gui.expect("No engine")
            gui.press("ctrl+q")
            self.assert_gives_up(gui, "chose cell 4")

    def test_the_whole_window_grows_with_the_density(self):
        sizes = []
        for dpi in (96, 192):
            (self.folder / "resources").write_text(f"Xft.dpi: {dpi}\n")
            with Gui(*COMMAND, settings={"XENVIRONMENT": self.folder / "resources"}) as gui:
                gui.expect("X to move")
                sizes.append(gui.size())
        for small, large in zip(*sizes):
            self.assertAlmostEqual(large / small, 2, delta=0.25)

    def test_ctrl_q_quits_under_caps_lock(self):
        with self.gui() as gui:
            gui.expect("X to move")
            self.addCleanup(xdotool, "key", "Caps_Lock")
            gui.press("Caps_Lock", "ctrl+q")
            self.assertEqual(gui.finish(), (0, ""))

    def test_no_display_and_wrong_flags_get_a_message(self):
        environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
        for flags, status, cause in (([], 1, "cannot open a window"),
                                     (["--size", "27"], 2, "3 to 26"),
                                     (["--size", "3x3\nquit"], 2, "3 to 26"),
                                     (["--time", "nan"], 2, "above 0"),
                                     (["--time", "0"], 2, "above 0"),
                                     (["--load", "/no/such game"], 1, "No such file"),
                                     (["--load", "game", "--rule", "exact"], 2, "its own"),
                                     (["--rule", "caro"], 2, "renju"),
                                     (["--level", "10"], 2, "medium")):
            with self.subTest(flags):
                done = subprocess.run([*COMMAND, *flags], env=environment, capture_output=True,
                                      text=True, timeout=TIMEOUT)
                self.assertEqual(done.returncode, status)
                self.assertIn(cause, done.stderr.splitlines()[-1])
                self.assertNotIn("Traceback", done.stderr)
