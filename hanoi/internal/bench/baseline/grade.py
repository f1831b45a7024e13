"""Grades rows of responses that use one notation, for the benchmark to compare with."""
import json
import re
import sys

MOVE = re.compile(r"Move disk ?(\d+) from Peg ?(\d) to Peg ?(\d)")

for line in sys.stdin:
    row = json.loads(line)
    pegs = [[] for _ in range(row["pegs"])]
    pegs[ord(row["from"]) - ord("A")] = list(range(row["disks"], 0, -1))
    legal = True
    for disk, source, target in MOVE.findall(row["text"].rpartition("<answer>")[2]):
        disk, source, target = int(disk), pegs[int(source) - 1], pegs[int(target) - 1]
        legal = bool(source) and source[-1] == disk and (not target or target[-1] > disk)
        if not legal:
            break
        target.append(source.pop())
    solved = legal and len(pegs[ord(row["to"]) - ord("A")]) == row["disks"]
    print(json.dumps({"id": row["id"], "solved": solved}))
