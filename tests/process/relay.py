"""Stands between the REPL and the real engine, logs the requests, and misbehaves on demand.

Usage: relay.py ENGINE LOG [PREFIX ACTION TIMES]

The first TIMES requests that start with PREFIX, counted over all relays that share the LOG, get
the ACTION: "die", "hang", "think" until a stop comes, or any other text as their reply.
"""

import os
import subprocess
import sys
import time


def main(program, log_path, prefix=None, action=None, times="0"):
    engine = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def forward(request):
        print(request, end="", file=engine.stdin, flush=True)
        while (reply := engine.stdout.readline()).startswith("info"):
            print(reply, end="")
        print(reply, end="", flush=True)

    for request in sys.stdin:
        with open(log_path, "a+") as log:
            log.write(request)
            log.seek(0)
            seen = sum(line.startswith(prefix) for line in log) if prefix else 0
        if not prefix or not request.startswith(prefix) or seen > int(times):
            forward(request)
        elif action == "die":
            os._exit(1)
        elif action == "hang":
            time.sleep(600)
        elif action == "think":
            print("info nodes=4321 time=1", flush=True)
            stop = sys.stdin.readline()
            forward(request)
            forward(stop)
        else:
            print(action, flush=True)
    engine.communicate()


if __name__ == "__main__":
    main(*sys.argv[1:])
