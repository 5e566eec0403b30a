"""ttt-match: scores, openings, limits, and bots that misbehave."""

import json
import random
import re
import select
import signal
import subprocess
import sys
import unittest

from scripts.ttt.match.openings import random_openings
from scripts.ttt.match.score import Sprt, expected_score
from tests.process.matches import run_match, tally
from tests.process.harness import BUILD, ENGINE, ROOT, TIMEOUT, FolderCase, game_of
from tests.process.bots import example_bot, logging_bot, python_bot, shell_bot


def untimed(report):
    return re.sub("Time for a move: .*\n", "", report)


class ScoreTest(unittest.TestCase):
    def test_perfect_players_draw(self):
        result = run_match("best", "BEST", "--size=3", "--opening=0", "--games=4")
        self.assertEqual(
            untimed(result.stdout),
            "best against BEST: 0 won, 0 lost, 4 drawn; "
            "score 50.0% (95% interval 25.5% to 74.5%)\n",
        )

    def test_a_repeated_game_counts_once(self):
        bot = python_bot(example_bot())
        result = run_match(bot, bot, "--size=3", "--opening=0")
        self.assertRegex(result.stdout,
                         "1 won, 1 lost, 0 drawn.*\nNot counted: 98 of the 100 games")
        result = run_match(bot, bot, "--size=3", "--opening=0", "--sprt", "0", "5", "--json")
        report = json.loads(result.stdout)
        self.assertEqual((result.returncode, report["sprt"]["verdict"]), (4, "undecided"))
        self.assertEqual((report["played"], report["repeated"], report["won"]), (202, 200, 1))

    def test_a_slow_bot_draws_a_remark(self):
        slow = python_bot(example_bot().replace(
            "    free =", "    __import__('time').sleep(0.2 * (command == 'hint'))\n    free ="))
        result = run_match("best", slow, "--size=3", "--games=2", "--movetime=,10", "--grace=120")
        self.assertRegex(result.stdout, r"Time for a move: \S+ ms \(longest \S+\) against "
                                        r".* over its movetime of 10 ms in [1-9]")

    def test_the_ladder_has_names_and_numbers(self):
        self.assertEqual(tally("hard", "7", "--size=3", "--games=10")[0],
                         tally("7", "HARD", "--size=3", "--games=10")[1])
        won, lost, _ = tally("9", "1", "--size=3", "--games=20")
        self.assertGreater(won, lost)

    def test_the_score_is_the_first_players(self):
        result = run_match("random", "medium", "--games=10", "--opening=0")
        self.assertIn("0 won, 10 lost, 0 drawn; score 0.0% (95% interval 0.0% to 27.8%)",
                      result.stdout)

    def test_a_level_against_itself_wins_as_often_as_it_loses(self):
        won, lost, drawn = tally("easy", "easy", "--size=7", "-k4", "--games=20", "--opening=0")
        self.assertEqual(won, lost)
        self.assertGreater(won, drawn)

    def test_the_test_stops_a_match_at_the_same_game_however_many_run_at_once(self):
        for players, verdict in (("medium", "easy"), "passed"), (("easy", "easy"), "failed"):
            with self.subTest(verdict):
                alone, together = (run_match(*players, "--size=3", "--sprt", "0", "40", "-v", jobs)
                                   for jobs in ("-j1", "-j5"))
                self.assertIn(f"SPRT of 40 Elo against 0: {verdict}", alone.stdout)
                self.assertIn("undecided", alone.stderr)
                self.assertEqual(alone.returncode, 0 if verdict == "passed" else 3)
                self.assertEqual(untimed(alone.stdout + alone.stderr),
                                 untimed(together.stdout + together.stderr))

    def test_the_test_is_wrong_about_one_time_in_twenty(self):
        lots = random.Random(1)
        for elo, wrong in (0, "passed"), (60, "failed"):
            verdicts = []
            for _ in range(400):
                sprt = Sprt(0, 60)
                while sprt.verdict == "undecided":
                    sprt.add(sum(lots.random() < expected_score(elo) for _ in range(2)) / 2)
                verdicts.append(sprt.verdict)
            self.assertIn(verdicts.count(wrong), range(8, 30))


class ScriptedReferee:
    """Gives these scores to the openings that it is shown."""

    k = 6

    def __init__(self, scores):
        self.scores, self.shown = iter(scores), []

    def cell(self, right, down):
        return f"{right}/{down}"

    def set_up(self, moves):
        self.shown.append(moves)

    def ask(self, _):
        return {"scores": next(self.scores)}


class OpeningTest(unittest.TestCase):
    def test_the_first_even_one_is_taken_or_else_the_most_even(self):
        for scores, length, taken in (([900, -201, -200], None, 2),
                                      ([-900] * 7 + [300] + [-400] * 8, None, 7),
                                      ([1000] * 16, 4, 0)):
            referee = ScriptedReferee(scores)
            opening = next(random_openings(referee, length, seed=1))
            self.assertEqual((opening, len(opening)), (referee.shown[taken], 4))

    def test_by_default_the_empty_board_is_preferred_to_a_decided_game(self):
        self.assertEqual(next(random_openings(ScriptedReferee([1000, -1000] * 8), None, 1)), ())


class RequestTest(FolderCase):
    def requests_seen(self, *arguments, verb=""):
        """By each player."""
        logs = [self.write(name, "") for name in ("first", "second")]
        tally(*map(logging_bot, logs), *arguments)
        return [[line for line in log.read_text().splitlines() if line.startswith(verb)]
                for log in logs]

    def openings_played(self, *arguments):
        """Whoever is to move is told the opening alone, and the other one move more."""
        games = zip(*self.requests_seen("--nodes=50", *arguments, verb="new"))
        return [min(requests, key=len) for requests in games]

    def test_each_opening_is_played_twice_and_the_seed_chooses_it(self):
        arguments = "--size=9x8", "-k6", "--games=6", "--opening=3"
        games = self.openings_played(*arguments)
        self.assertEqual(games[0::2], games[1::2])
        self.assertEqual(len(set(games)), 3)
        self.assertTrue(all(re.fullmatch(r"new size=9x8 k=6 moves=\d+,\d+,\d+", g) for g in games))
        self.assertEqual(self.openings_played(*arguments), games)
        self.assertNotEqual(self.openings_played(*arguments, "--seed=1"), games)

    def test_default_openings_vary_and_do_not_decide_the_game(self):
        self.assertEqual(tally("best", "best", "--size=3")[:2], (0, 0))
        self.assertGreater(len(set(self.openings_played("--size=3", "--games=40"))), 8)

    def test_each_player_has_its_own_limits(self):
        hints = self.requests_seen("--size=3", "--games=2", "--nodes=50,70", "--movetime=,9000",
                                   verb="hint")
        self.assertEqual(list(map(set, hints)),
                         [{"hint nodes=50"}, {"hint movetime=9000 nodes=70"}])

    def test_threads_are_set_once_for_the_player_that_has_them(self):
        seen = self.requests_seen("--size=3", "--games=4", "--threads=2,", verb="set threads")
        self.assertEqual(seen, [["set threads=2"], []])

    def test_a_file_of_openings_is_read_as_people_save_it_and_used_in_turn(self):
        clean = "0,0, 1,-1\nc3 d4 a1\n"
        for text in (clean, clean.replace("\n", "\r"), "0, 0,+1,-1,\nc3,d4,a1",
                     "\ufeff# mine\r\n\r\n\t0,0\t1,-1 \r\nC3D4A1  # sharp\r\n"):
            with self.subTest(text):
                games = self.openings_played("--size=5", "--games=6", "--openings",
                                             self.write("openings", text))
                self.assertEqual([game.split("=")[-1] for game in games[::2]],
                                 ["13,9", "13,9,21", "13,9"])

    def test_what_stops_a_match_is_named(self):
        def openings(text):
            return ["easy", "easy", "--size=3", "--openings", self.write(f"{len(text)}", text)]

        for arguments, cause in [
            (["best", "/no/such/engine"], "'/no/such/engine' cannot be started"),
            (["easy", "easy", "--engine=cat"], "the engine sent 'id'"),
            (["best", ""], "cannot be empty"),
            (["best", "'open"], "cannot read the command"),
            (["best"], "give two players"),
            (["--grade=easy", "--games=2"], "does not go with --grade"),
            (["easy", "easy", "--size=99"], "3 to 26"),
            (["easy", "easy", "--size=3 k=3"], "--size must be"),
            (["easy", "easy", "--games=3"], "--games must be even"),
            (["easy", "easy", "--nodes=1,0"], "'0' is not a whole number of 1 or more"),
            (["easy", "easy", "--sprt", "5", "-5"], "a lower and then a higher"),
            (["easy", "easy", "--grace=nan"], "--grace must be"),
            (["easy", "easy", "--jobs=1000"], "--jobs must be"),
            (["easy", "easy", "--size=3", "--opening=5"], "--opening must be 0 to 4"),
            (["easy", "easy", "--openings=/no/such/file"], "/no/such/file: No such file"),
            (openings("\n"), "holds no opening"),
            (openings("a1\n\na1 a1"), "line 3: cell 7 is already taken"),
            (openings("2,0"), "line 1: an offset from the centre is off the board"),
            (openings("5,1,9"), "line 1: expected coordinates"),
            (openings("a1b1a2b2a3"), "line 1: that game is over"),
            (openings("a1".encode("utf-16")), "UTF-16"),
        ]:
            with self.subTest(cause):
                result = run_match(*arguments)
                self.assertNotEqual(result.returncode, 0)
                self.assertIn(cause, result.stderr)
                self.assertNotIn("Traceback", result.stderr)
                self.assertEqual(result.stdout, "")


class RecordTest(FolderCase):
    def saved_games(self, opening, *flags):
        """The engine wins the first game as x, and the second when the bot forfeits as x."""
        folder = self.folder / "new" / "games"
        arguments = ("best", shell_bot("echo ok move=9]\n"), "--games=2", "--sgf", folder,
                     "--openings", self.write("openings", opening), *flags)
        self.assertIn("cannot play", run_match(*arguments).stderr)
        self.assertIn("give --sgf a new folder", run_match(*arguments).stderr)
        return sorted(folder.iterdir())

    def loaded(self, game):
        saved = subprocess.check_output([BUILD / "ttt-convert", "--to=ttt", game], text=True)
        return game_of(saved)

    def test_sgf_has_the_players_and_the_result_and_loads_again(self):
        won, forfeited = self.saved_games("a6 a1 b6 b1 c6 c1 d6 d1", "--size=6")
        self.assertEqual((won.name, forfeited.name), ("1.sgf", "2.sgf"))
        self.assertRegex(won.read_text(), r"PB\[best]PW\[sh .*9\\]\?.*RE\[B\+]")
        self.assertRegex(forfeited.read_text(), r"PW\[best]RE\[W\+F]GC\[.* is not a cell")
        self.assertEqual(self.loaded(won), "size=6x6 k=5 first=x moves=1,31,2,32,3,33,4,34,5")
        self.assertEqual(self.loaded(forfeited), "size=6x6 k=5 first=x moves=1,31,2,32,3,33,4,34"
                                                 " result=o end=forfeit")

    def test_what_sgf_cannot_hold_becomes_a_saved_game(self):
        won, forfeited = self.saved_games("a3 a2 b3 b2", "--size=3")
        self.assertEqual((won.name, forfeited.name), ("1.ttt", "2.ttt"))
        self.assertEqual(self.loaded(won), "size=3x3 k=3 first=x moves=1,4,2,5,3")
        self.assertRegex(forfeited.read_text(), "# o: best\n# forfeit: .* is not a cell")


class BotTest(FolderCase):
    def test_the_example_has_ten_lines_and_plays_without_a_fault(self):
        source = example_bot()
        self.assertEqual(len(source.splitlines()), 10)
        won, lost, _ = tally(python_bot(source), "best", "--size=3", "--games=10")
        self.assertEqual(won, 0)
        self.assertGreater(lost, 0)

    def test_a_fault_is_named_with_its_request_and_a_bot_with_only_faults_is_an_error(self):
        for bot, cause in [
            ("true", r"stopped running \(exit status 0\), at 'set seed="),
            (shell_bot("kill -9 $$"), r"stopped running \(signal 9, .*\), at 'hint movetime=1'"),
            (shell_bot("echo ok move=5"),
             "chose '5' at 'hint movetime=1', but cell 5 is already taken"),
            (shell_bot("echo ok move=999"), "chose '999' at .*, but .* off the board"),
            (shell_bot("echo ok move="), "chose '' at .*, but"),
            (shell_bot("echo ok"), "answered 'hint movetime=1' with 'ok', which has no move="),
            (shell_bot("echo error tired not now"), "refused 'hint movetime=1': 'not now'"),
            (shell_bot(r"printf '\033[2J\n'"), r"sent '\\x1b\[2J', which is not a reply"),
            (shell_bot("cat /dev/zero"), "sent a line with no end"),
            (shell_bot("sleep 600"), "overran its time"),
            (shell_bot("yes info depth=1"), "overran its time"),
        ]:
            with self.subTest(bot):
                result = run_match("easy", bot, "--size=3", "--games=2", "--movetime=1",
                                   f"--grace={0.1 if 'overran' in cause else TIMEOUT}",
                                   "--openings", self.write("openings", "b2 a3"))
                self.assertEqual((result.returncode, result.stdout), (1, ""))
                self.assertRegex(
                    result.stderr,
                    rf"\Agame 1: .*, as o, {cause}.*\n +new size=3x3 k=3 moves=5,1,\d\n"
                    rf"game 2: .*, as x, {cause}.*\n +new size=3x3 k=3 moves=5,1\n"
                    r"ttt-match: .* cannot play")

    def test_no_test_passes_by_forfeits(self):
        result = run_match("best", "python3 /no/such/bot.py", "--size=3", "--sprt", "0", "20")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertEqual(result.stderr.count("stopped running"), 4)

    def test_the_rule_decides_what_a_sixth_in_a_row_does(self):
        bot = shell_bot("echo ok move=4")
        opening = self.write("openings", "a7 a1 b7 c1 c7 e1 e7 g1 f7 a3")
        for rule, cause in (("freestyle", r"\A\Z"), ("EXACT", "as o, .* already taken"),
                            ("renju", "as x, .* an overline\n +new size=7x7 k=5 rule=renju ")):
            with self.subTest(rule):
                result = run_match(bot, bot, "--size=7", "--games=2", "--openings", opening,
                                   "--rule", rule, "--sgf", self.folder / rule)
                self.assertEqual("1 won, 1 lost" in result.stdout, rule != "renju")
                self.assertRegex(result.stderr, cause)
                saved = subprocess.check_output(
                    [BUILD / "ttt-convert", "--to=ttt", self.folder / rule / "1.sgf"], text=True)
                self.assertEqual(re.findall(r"rule=(\w+)", game_of(saved)),
                                 [] if rule == "freestyle" else [rule.lower()])

    def test_a_bot_that_crashed_is_started_again(self):
        once = f"sh -c '[ -e \"$0\" ] && exec \"$1\"; touch \"$0\"' '{self.folder}/ran' '{ENGINE}'"
        self.assertRegex(run_match(once, "best", "--size=3", "--games=4").stdout,
                         "0 won, 1 lost, 3 drawn.*\nBy forfeit: 0 won, 1 lost")

    def test_a_bot_may_refuse_any_set_answer_in_coordinates_and_end_lines_with_cr_lf(self):
        bot = python_bot(r"""import sys
for line in sys.stdin:
    reply = {"set": "error no", "hint": "info hm\r\nok move=C3"}.get(line.split()[0], "ok")
    print(reply, end="\r\n", flush=True)""")
        self.assertEqual(tally(bot, bot, "--size=3", "--games=2", "--threads=2", "--openings",
                               self.write("openings", "a3 a2 b3 b2")), (1, 1, 0))

    def test_an_interrupted_match_gives_its_score_and_leaves_no_bot_behind(self):
        wins_once = shell_bot(f"mkdir '{self.folder}/won' 2>&- && echo ok move=3 && continue; "
                              "echo stuck >&2; sleep 600")
        for number in signal.SIGINT, signal.SIGTERM:
            with self.subTest(number), subprocess.Popen(
                    [sys.executable, ROOT / "scripts" / "match", "--engine", ENGINE, "--size=3",
                     "--openings", self.write("openings", "a3 a2 b3 b2"), "--grace=600",
                     wins_once, wins_once],
                    preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
                    stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as match:
                self.assertTrue(select.select([match.stderr], [], [], TIMEOUT)[0])
                match.send_signal(number)
                # The bots share its stderr, which ends only when all have gone.
                score, errors = match.communicate(timeout=TIMEOUT)
                self.assertEqual((match.returncode, errors), (128 + number, "stuck\n"))
                self.assertIn("1 won, 0 lost", score)
                (self.folder / "won").rmdir()
