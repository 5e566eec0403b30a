"""save, load and --load."""

import os
import re
import resource
import socket
import subprocess
import time
import unittest

from tests.process.repl_case import X_WINS, ReplCase, last_board, lines
from tests.process.harness import REPL, ROOT, fields, run_engine

FIXTURE = ROOT / "tests" / "data" / "records" / "saved-game-v1.ttt"
GAME = b"""\
# ttt-game version=1
# ttt-players opponent=human level=medium side=x
new size=3x3 k=3 first=x moves=5,1
# ttt-end
"""


class SavedGameCase(ReplCase):
    def setUp(self):
        super().setUp()
        self.file = self.home / "game"

    def saved_again(self, content, *flags):
        """Loads a file, and returns what saving it gives."""
        self.file.write_bytes(content)
        self.play("save again", flags=("--load", "game", *flags))
        return (self.home / "again").read_bytes()


class Loading(SavedGameCase):
    def test_version_1_opens_whole(self):
        self.assertEqual(self.saved_again(FIXTURE.read_bytes()), FIXTURE.read_bytes())
        output = self.play(f"load {FIXTURE}")
        self.assertIn("You are O. The computer is X, at level best.", output)
        self.assertIn("  9  | 10  | 11  |  X\n", output)

    def test_the_file_is_a_request_script(self):
        done = run_engine(FIXTURE.read_bytes(), "--strict")
        self.assertEqual(fields(done.stdout.decode().strip())["board"], "x.../.o../...x")

    def test_undo_works_after_loading(self):
        self.file.write_bytes(GAME)
        self.assertEqual(last_board(self.play("9", "load game", "undo")), "123/4X6/789")

    def test_cells_count_from_1_under_zero_based(self):
        self.play("4", "0", "save game", flags=["--zero-based"])
        self.assertEqual(self.file.read_bytes(), GAME)
        self.assertEqual(last_board(self.play("load game", "8", flags=["--zero-based"])),
                         "O12/3X5/67X")

    def test_a_starting_position_is_kept(self):
        content = GAME.replace(b"moves=5,1", b"board=x../.../... moves=5")
        self.assertEqual(self.saved_again(content), content)

    def test_a_full_26x26_board(self):
        rows = [range(row * 26 + 1, row * 26 + 27) for row in range(26)]
        cells = [c for n, row in enumerate(rows) for c in (reversed(row) if n % 4 > 1 else row)]
        request = "size=26x26 k=26 first=x moves=" + ",".join(map(str, cells))
        content = GAME.replace(b"size=3x3 k=3 first=x moves=5,1", request.encode())
        self.assertEqual(self.saved_again(content), content)

    def test_a_finished_game_is_announced_but_not_scored_again(self):
        output = self.play(*X_WINS, "save game", "load game", "score", "undo", "score")
        self.assertEqual(output.count("Player X wins!"), 2)
        self.assertEqual(output.count("Score: X 1, O 0, draws 0"), 2)

    def test_flags_override_the_opponent(self):
        self.assertIn(b"opponent=computer level=easy", self.saved_again(GAME, "--level", "easy"))
        self.assertIn(b"level=best", self.saved_again(FIXTURE.read_bytes(), "--vs-ai"))

    def test_editor_forms_load_the_same(self):
        for form in (
            GAME.replace(b"\n", b"\r\n"), GAME.replace(b"\n", b"\r"), b"\xef\xbb\xbf" + GAME,
            GAME.upper(), GAME.rstrip(), b"\n" + GAME.replace(b"\n", b" \n\n\t"),
            GAME.replace(b" ", b" \t "), GAME.replace(b"# ", b"#"), GAME.replace(b"5,1", b"b2,A3"),
            GAME.replace(b"new", "# Zoë's game\nnew".encode()),
            GAME.replace(b"size=3x3 k=3", b"k=3 size=3"),
        ):
            with self.subTest(form=form):
                self.assertEqual(self.saved_again(form), GAME)

    def test_damage_is_named_and_the_game_stays(self):
        for content, line, cause in (
            (b"", 1, "empty"),
            (b"\nshopping list\n", 2, "not a saved game"),
            (GAME.replace(b"ttt-game", b"ttt-gane"), 2, "not a saved game"),
            (GAME + b"#" * 65536, 1, "larger than 65536"),
            (GAME.decode().encode("utf-16"), 1, "UTF-16"),
            (GAME.replace(b"new", b"\0\0\0"), 3, "NUL"),
            (GAME.replace(b"version=1", b"version=4 extra=1"), 1, "version 4 needs a newer"),
            (GAME.replace(b"version=1", b"version=0"), 1, "version=1"),
            (GAME.replace(b"human", b"cat"), 2, "'cat'"),
            (GAME.replace(b"medium", b"10"), 2, "'10'"),
            (GAME.replace(b"side=x", b"side=z"), 2, "'z'"),
            (GAME.replace(b" side=x", b""), 2, "side= is missing"),
            (GAME.replace(b"side=x", b"side=x side=o"), 2, "twice"),
            (GAME.replace(b"ttt-players", b"ttt-plyers"), 3, "ttt-players"),
            (GAME.replace(b" moves=5,1", b""), 3, "moves= is missing"),
            (GAME.replace(b"5,1", b"5, 1"), 3, "no spaces"),
            (GAME.replace(b"k=3", b"k=3 seed=1"), 3, "'seed=1'"),
            (GAME.replace(b"new ", "new\u00a0".encode()), 3, "not printable ASCII"),
            (GAME.replace(b"5,1", b"5,\033"), 3, r"\x1b"),
            (GAME.replace(b"5,1", b"5," + b"0" * 16384 + b"1"), 3, "longer than 16384"),
            (GAME.replace(b"5,1", b"5,5").replace(b"human", b"computer"), 3, "5"),
            (GAME.replace(b"5,1", b"5,5").replace(b"\n", b"\r\n\r\n"), 5, "5"),
            (GAME.replace(b"3x3", b"3x99"), 3, "26"),
            (GAME.replace(b"5,1", b"5,1\nmove 2"), 4, "'move 2'"),
            (GAME + GAME, 5, "follows the end"),
        ):
            with self.subTest(content=content[:200]):
                self.file.write_bytes(content)
                output = self.play("9", "load game", "8", "7")
                message = next(text for text in output.splitlines() if "Cannot load" in text)
                self.assertIn(f"game: line {line}: ", message)
                self.assertIn(cause, message)
                self.assertEqual(last_board(output), "123/456/XOX")

    def test_a_file_cut_anywhere_is_refused(self):
        lengths = range(len(GAME) - 1)
        for length in lengths:
            (self.home / str(length)).write_bytes(GAME[:length])
        output = self.play(*(f"load {length}" for length in lengths))
        self.assertEqual(output.count("Cannot load"), len(lengths))
        self.assertEqual(output.count("cut short"), len(lengths) - len("# ttt-game version=1"))

    def test_nothing_else_in_the_file_is_run(self):
        self.file.write_bytes(GAME.replace(b"new", b"perft 9\nnew"))
        self.assertIn("line 3", self.play("load game", flags=self.relayed_engine()))
        self.assertNotIn("perft 9", self.requests())

    def test_what_is_no_file_is_refused(self):
        os.mkfifo(self.home / "pipe")
        for name, cause in ((".", "directory"), ("pipe", "Not a regular"), ("no", "No such"),
                            ("n" * 5000, "too long")):
            self.assertIn(cause, self.play(f"load {name}"))
            done = self.run_repl(b"", "--load", name)
            self.assertEqual((done.returncode, done.stdout), (1, ""))
            self.assertIn(cause, done.stderr)


class Version3(SavedGameCase):
    TREE = FIXTURE.with_name("saved-game-v3.ttt")

    def test_it_opens_whole_as_any_editor_saves_it(self):
        clean = self.TREE.read_bytes()
        for form in (clean, clean.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + clean.rstrip(),
                     b"\n" + clean.replace(b"\n", b" \n\n\t"), clean.replace(b"data", b"DATA")):
            self.assertEqual(self.saved_again(form), clean)

    def test_it_is_a_request_script(self):
        done = run_engine(self.TREE.read_bytes() + b"comment\nredo\n", "--strict")
        self.assertRegex(done.stdout.decode(),
                         r"info data Zo%C3%AB.*\nok .*\nok board=o../.x./..x ")

    def test_a_file_cut_anywhere_is_refused(self):
        whole = self.TREE.read_bytes().rstrip()
        for length in range(len(whole)):
            (self.home / str(length)).write_bytes(whole[:length])
        output = self.play(*(f"load {length}" for length in range(len(whole))))
        self.assertEqual(output.count("Cannot load"), len(whole))


class Saving(SavedGameCase):
    def test_names_with_spaces_tilde_quotes_and_capitals(self):
        (self.home / "work").mkdir()
        for typed, name in (("~/My  game", "My  game"), ('"~/a b "', "a b "),
                            ("$(x) %s;", "work/$(x) %s;"), ("n" * 255, "work/" + "n" * 255)):
            output = self.play("5", "1", f"SAVE {typed}", "new", f"load {typed}",
                               cwd=self.home / "work")
            self.assertEqual((self.home / name).read_bytes(), GAME)
            self.assertEqual(last_board(output), "O23/4X6/789")

    def test_a_saved_game_is_replaced_without_a_question(self):
        self.assertNotIn("Replace", self.play("save game", "5", "1", "save game"))
        self.assertEqual(self.file.read_bytes(), GAME)

    def test_another_file_is_replaced_only_after_yes(self):
        for content in (b"notes\n", b"", GAME.replace(b"version=1", b"version=4")):
            self.file.write_bytes(content)
            for answer in (["no"], ["5"], [""], []):
                self.assertIn("Not saved.", self.play("save game", *answer))
                self.assertEqual(self.file.read_bytes(), content)
            self.play("5", "1", "save game", "Y")
            self.assertEqual(self.file.read_bytes(), GAME)

    def test_links_and_permissions_are_kept(self):
        self.play("save game", umask=0o027)
        self.assertEqual(self.file.stat().st_mode & 0o777, 0o640)
        self.file.chmod(0o604)
        (self.home / "link").symlink_to("game")
        self.play("5", "1", "save link")
        self.assertEqual((self.file.read_bytes(), self.file.stat().st_mode & 0o777), (GAME, 0o604))

    @unittest.skipUnless(os.geteuid() == 0, "only root may give a file away")
    def test_the_owner_and_the_group_are_kept(self):
        self.play("save game")
        os.chown(self.file, 12345, 23456)
        self.play("5", "1", "save game")
        status = self.file.stat()
        self.assertEqual((self.file.read_bytes(), status.st_uid, status.st_gid),
                         (GAME, 12345, 23456))

    def test_links_to_a_file_that_is_not_there_yet_are_followed(self):
        (self.home / "a" / "b").mkdir(parents=True)
        links = {"folder": "a/b", "first": "folder/second", "a/b/second": "../third",
                 "a/third": str(self.file)}
        for name, target in links.items():
            (self.home / name).symlink_to(target)
        self.play("5", "1", "save first", umask=0o027)
        self.assertEqual((self.file.read_bytes(), self.file.stat().st_mode & 0o777), (GAME, 0o640))
        self.assertEqual({name: os.readlink(self.home / name) for name in links}, links)

    def test_a_failure_is_named_through_a_link_too_and_nothing_is_replaced(self):
        os.mkfifo(self.home / "pipe")
        (self.home / "loop").symlink_to("loop")
        self.file.touch()
        self.assertRegex(self.play("save " + "n" * 5000), "Cannot save .*too long")
        link = self.home / "link"
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(str(self.home / "socket"))
        for name, cause in ((".", "directory"), ("pipe", "Not a regular"), ("a/b", "No such"),
                            ("a/", "No such"), ("game/b", "Not a directory"), ("loop", "links"),
                            ("socket", "Not a regular")):
            link.symlink_to(name)
            before = {path: path.lstat().st_ino for path in self.home.iterdir()}
            output = self.play(f"save {name}", "save link")
            self.assertEqual(len(re.findall(f"Cannot save .*{cause}", output)), 2, output)
            self.assertEqual({path: path.lstat().st_ino for path in self.home.iterdir()}, before)
            link.unlink()

    def test_a_device_is_refused(self):
        ends = os.openpty()
        for end in ends:
            self.addCleanup(os.close, end)
        self.assertIn("Not a regular file", self.play(f"save {os.ttyname(ends[1])}"))

    def test_only_the_new_levels_need_version_2(self):
        for level in ("random", "easy", "medium", "best", "hard", *"123456789"):
            with self.subTest(level=level):
                version = 2 if level == "hard" or level.isdigit() else 1
                content = GAME.replace(b"medium", level.encode())
                expected = content.replace(b"version=1", b"version=%d" % version)
                self.assertEqual(self.saved_again(content), expected)
                self.assertEqual(self.saved_again(content.replace(b"version=1", b"version=2")),
                                 expected)

    def test_a_write_that_fails_half_way_leaves_the_old_file(self):
        self.file.write_bytes(GAME)
        # The limit would also cut short the counts that a coverage build writes at its exit.
        self.env["GCOV_PREFIX"] = os.devnull
        done = self.run_repl(
            lines("9", "save game", "8"),
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40)),
        )
        self.assertIn("Cannot save game: File too large.", done.stdout)
        self.assertEqual(last_board(done.stdout), "123/456/7OX")
        self.assertEqual(self.file.read_bytes(), GAME)
        self.assertEqual(os.listdir(self.home), ["game"])

    def test_the_file_is_whole_at_every_moment_and_after_a_kill(self):
        self.file.write_bytes(GAME)
        for_ever = ["yes", "9\nsave game\ndelete\nsave game"]
        whole = {GAME, GAME.replace(b"5,1", b"5,1,9")}
        with subprocess.Popen(for_ever, stdout=subprocess.PIPE) as entries, subprocess.Popen(
            [REPL, "--load", "game"], stdin=entries.stdout, stdout=subprocess.DEVNULL, cwd=self.home
        ) as repl:
            seen = [GAME]
            while len(seen) < 20 and repl.poll() is None:
                if (content := self.file.read_bytes()) != seen[-1]:
                    seen.append(content)
                time.sleep(0.0005)
            repl.kill()
        self.assertEqual({*seen, self.file.read_bytes()}, whole)
