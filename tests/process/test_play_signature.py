"""The bench signature: the nodes and the move of fixed searches.

A change that only reshapes the code leaves it alone. One that alters a search on purpose commits
a new one, from:  python3 -m tests.process.test_play_signature
"""

import unittest

from tests.process.harness import ROOT, replies

SIGNATURE = ROOT / "tests/data/signature.txt"
GAMES = (
    "size=3 moves=5,2",
    "size=4",
    "size=5 k=4 moves=c3",
    "size=6x5 k=4",
    "size=7",
    "size=7x4 k=4 moves=d2,d3",
    "size=9 moves=e5,f6,d6",
    "size=15 moves=h8,i9",
    "size=15 moves=f10,f8,h10,h8,g11",
    "size=15 moves=i3,g3,i2,f6,h6,e5,j4,g7,h8,i5",
    "size=19 k=6 moves=j10,k11,k10,l10",
    "size=20 moves=c3,d4,d2,e4,f4",
    "size=26 k=4",
    "size=26 k=9 moves=m13,n14",
)


def signature():
    rows = []
    for game in GAMES:
        for request in "hint nodes=50000", "solve nodes=50000":
            *_, report, reply = replies("set info=on", f"new {game}", request)
            rows.append(f"new {game} | {request} | {report.split()[1]} | {reply}\n")
    return "".join(rows)


class SignatureTest(unittest.TestCase):
    maxDiff = None

    def test_the_searches_are_those_that_were_committed(self):
        self.assertEqual(signature(), SIGNATURE.read_text())


if __name__ == "__main__":
    SIGNATURE.write_text(signature())
