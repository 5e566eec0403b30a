"""Install from the tarball and from a clone, delete the source, and play with what is left.

This runs the whole suite inside the tarball, so it is no part of that suite. CI runs it:
    python3 -m unittest tests.process.install_trial
"""

import os
import shutil
import subprocess
from urllib.request import ProxyHandler, build_opener

from tests.process.harness import ROOT, FolderCase

PROGRAMS = ("ttt", "ttt-check", "ttt-convert", "ttt-engine", "ttt-golden", "ttt-gui", "ttt-match")
X_WINS = "14253"
ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "TTT_BUILD"}


def run(*command, **options):
    options.setdefault("env", ENVIRONMENT)
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command} failed:\n{done.stdout}{done.stderr}"
    return done.stdout


def files(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file()}


class InstallTrial(FolderCase):
    suffix = ""  # make cannot build in a folder whose name has a space

    def setUp(self):
        super().setUp()
        self.prefix = self.folder / "my games"

    def play_each_program(self):
        links = self.folder / "links"
        for name in PROGRAMS:
            (links / name).mkdir(parents=True)
            (links / name / name).symlink_to(self.prefix / "bin" / name)
        # Each link is alone in its folder, so no program finds the engine beside its link.
        for place in (lambda name: self.prefix / "bin" / name, lambda name: links / name / name):
            self.assertIn("result=x", run(place("ttt-engine"), cwd="/",
                                          input="".join(f"move {cell}\n" for cell in X_WINS)))
            self.assertIn("Player X wins!", run(place("ttt"), cwd="/", input="\n".join(X_WINS)))
            self.fetch_the_page(place("ttt-gui"))
            self.use_each_tool(place)

    def fetch_the_page(self, program):
        """It prints its address only once its engine has answered."""
        with subprocess.Popen([program, "--no-browser"], cwd="/", env=ENVIRONMENT, text=True,
                              stdout=subprocess.PIPE) as gui:
            try:
                address = gui.stdout.readline().strip()
                for file in (ROOT / "scripts/gui/page").iterdir():
                    with build_opener(ProxyHandler({})).open(address + file.name) as response:
                        self.assertTrue(response.read())
            finally:
                gui.kill()

    def use_each_tool(self, place):
        proof = run(place("ttt-engine"), input="prove\n")
        self.assertIn("verified", run(place("ttt-check"), input=proof))
        self.write("golden/a.in", "hint\n")
        self.write("golden/more/b.in", "#!ttt\n5\n")
        self.assertIn("2 passed", run(place("ttt-golden"), "--update", self.folder / "golden",
                                      cwd="/"))
        games = self.folder / "games"
        self.assertIn("2 drawn", run(place("ttt-match"), "best", "best", "--size=3", "--games=2",
                                     "--sgf", games, cwd="/"))
        self.assertIn("new size=3x3", run(place("ttt-convert"), "--to=ttt", games / "2.ttt",
                                          cwd="/"))
        shutil.rmtree(games)

    def test_the_tarball_passes_its_tests_without_git_and_installs_through_destdir(self):
        run("make", "-C", ROOT, f"BUILD={self.folder / 'dist'}", "dist")
        tarball, = (self.folder / "dist").glob("*.tar.gz")
        run("tar", "-xzf", tarball, "-C", self.folder)
        source = self.folder / tarball.name.removesuffix(".tar.gz")
        self.assertFalse((source / ".git").exists())
        (self.folder / "git").symlink_to(shutil.which("false"))
        without_git = {**ENVIRONMENT, "PATH": f"{self.folder}{os.pathsep}{os.environ['PATH']}"}
        stage = self.folder / "stage"
        run("make", "-C", source, "test", "install", f"DESTDIR={stage}", f"PREFIX={self.prefix}",
            env=without_git)
        self.assertFalse(self.prefix.exists())
        shutil.move(f"{stage}{self.prefix}", self.prefix)
        shutil.rmtree(source)
        self.play_each_program()

    def test_a_clone_installs_and_uninstalls(self):
        source = self.folder / "clone"
        run("git", "clone", ROOT.as_uri(), source)
        run("make", "-C", source, "install", f"PREFIX={self.prefix}")
        shutil.rmtree(source)
        self.assertLessEqual(
            {"share/doc/ttt/PROTOCOL.txt", *(f"share/man/man6/{name}.6" for name in PROGRAMS)},
            files(self.prefix))
        self.assertEqual(files(self.prefix / "bin"), set(PROGRAMS))
        self.play_each_program()

        (self.prefix / "bin" / "another-game").touch()
        run("make", "-C", ROOT, "uninstall", f"DESTDIR={self.folder}", "PREFIX=/my games")
        self.assertEqual(files(self.prefix), {"bin/another-game"})
