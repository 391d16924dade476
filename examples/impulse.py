#!/usr/bin/env python3
"""Plays one Axis impulse of World in Flames through `mwif-pbem rpc`, from its weather roll on.

Usage: impulse.py mwif-pbem --home anna -C anna/war
"""

import itertools
import json
import subprocess
import sys

server = subprocess.Popen(
    [*sys.argv[1:], "rpc"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
)
ids = itertools.count(1)


def call(method, **params):
    request = {"jsonrpc": "2.0", "id": next(ids), "method": method, "params": params}
    print(json.dumps(request), file=server.stdin, flush=True)
    for line in server.stdout:
        message = json.loads(line)
        if message.get("method") == "news":
            for notice in message["params"]["notices"]:
                print("Notice:", notice["message"]["text"])
            for email in message["params"]["emails"]:
                print("Sent:" if email["sent"] else "Send this email:", email["file"])
        elif "error" in message:
            sys.exit(f"{message['error']['message']}\n{message['error']['data']['hint']['text']}")
        elif "result" in message:
            return message["result"]
    sys.exit("mwif-pbem has ended")


def done(**params):
    """A real program would show the doubts, and go on only if the player says so."""
    result = call("done", **params)
    while confirmation := result.get("confirmation"):
        for doubt in confirmation["doubts"]:
            print("Doubt:", doubt["message"]["text"])
        result = call("done", **params, confirm=confirmation["token"])
    print(result["standing"]["summary"]["text"])


print("Weather:", call("roll", step="weather")["total"])
done()
done(choose=["land"])
call("add", entries=["ULMv, P1, U199, H2010, H2011"])
print("Table:", call("ask", step="choosing-tables", subject="H2012", stated={"odds": "4:1"})["answer"])
print("Attack:", call("roll", step="land-combat", subject="H2012", dice="2d10")["dice"])
done(message="Lodz falls.")
print(call("roll", step="12", stated={"needs": 0})["standing"]["summary"]["text"])
server.stdin.close()
sys.exit(server.wait())
