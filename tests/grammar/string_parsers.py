"""Parsers of strings, each with examples and a source of valid inputs. Also a worker for one:

string_parsers.py NAME
"""

import datetime
import ipaddress
import json
import random
import re
import string
import sys
from collections.abc import Callable
from typing import NamedTuple

from packaging.version import Version

PRINTABLE = string.ascii_letters + string.digits + string.punctuation + " "


class Parser(NamedTuple):
    parse: Callable[[str], object]  # rejects by raising an error
    examples: list[str]
    generate: Callable[[random.Random], str]

    def accepts(self, text: str) -> bool:
        try:
            self.parse(text)
        except (ValueError, ArithmeticError, RecursionError):
            return False
        return True


def some_float(rng: random.Random) -> str:
    number = rng.gauss(0, 1) * 10 ** rng.randint(-20, 20)
    number = number if rng.randrange(20) else float(rng.choice(["inf", "-inf", "nan"]))
    return format(number, rng.choice(["", "e", "E", "+.3f", "_.2f", "12g", "#.0f", "G"]))


def some_address(rng: random.Random) -> str:
    return str(ipaddress.IPv4Address(rng.getrandbits(32)))


def some_long_address(rng: random.Random) -> str:
    groups = [rng.getrandbits(rng.choice([0, 0, 4, 8, 16])) for _ in range(8)]
    address = ipaddress.IPv6Address(":".join(f"{group:x}" for group in groups))
    forms = [address.compressed, address.exploded.upper(), f"::ffff:{some_address(rng)}"]
    return rng.choice(forms) + rng.choice(["", "", "%eth0"])


def some_date(rng: random.Random) -> str:
    day = datetime.date.fromordinal(rng.randint(1, datetime.date.max.toordinal()))
    return rng.choice([day.isoformat(), f"{day.year:04}-{day.month}-{day.day}"])


def some_version(rng: random.Random) -> str:
    def part(*words: str) -> str:
        return f"{rng.choice(words)}{rng.randrange(20)}" if rng.randrange(3) == 0 else ""

    release = ".".join(str(rng.randrange(30)) for _ in range(rng.randint(1, 4)))
    suffixes = part("a", "b", "rc") + part(".post") + part(".dev") + part("+git", "+cu", "+x.")
    return rng.choice(["", "", "v", "1!"]) + release + suffixes


def some_value(rng: random.Random, depth: int) -> object:
    def word() -> str:
        return "".join(rng.choices(PRINTABLE + "\n\té", k=rng.randrange(6)))

    kind, size = rng.randrange(6 if depth else 4), rng.randrange(4)
    if kind == 4:
        return [some_value(rng, depth - 1) for _ in range(size)]
    if kind == 5:
        return {word(): some_value(rng, depth - 1) for _ in range(size)}
    number = rng.gauss(0, 1) * 10 ** rng.randint(-9, 20)
    return [word(), rng.randint(-999, 999), number, rng.choice([True, False, None])][kind]


def some_json(rng: random.Random) -> str:
    return json.dumps([some_value(rng, 4), some_value(rng, 4)], indent=rng.choice([None, 1]))


def refuse(text: str) -> None:
    raise ValueError(text)


def parse_blocks(text: str) -> None:
    """Statements such as x=1; and blocks between begin and end. A quotation may hold anything."""
    tokens = re.findall(r"'[^']*'|\w+|[^ ]", text, re.ASCII)
    kinds = {"begin": "(", "end": ")", "x": "x", "=": "=", ";": ";"}
    shape = "".join(
        kinds.get(t, "v" if re.fullmatch(r"[0-9]+|'[^']*'", t) else "?") for t in tokens
    )
    while (shorter := re.sub(r"x=v;|\(s*\)", "s", shape)) != shape:
        shape = shorter
    if shape != "s":
        refuse(text)


def some_block(rng: random.Random, depth: int = 4) -> str:
    if depth == 0 or rng.randrange(3) == 0:
        return "x={};".format(rng.choice(["7", "250", "'begin'", "'the end'", "''"]))
    return " ".join(
        ["begin", *(some_block(rng, depth - 1) for _ in range(rng.randrange(3))), "end"]
    )


PARSERS = {
    "float": Parser(
        float,
        ["2.75", "-41", "+.8e-7", "1_500.", "3E12", " 9 ", "inf", "-nan", "Infinity"],
        some_float,
    ),
    "ipv4": Parser(ipaddress.IPv4Address, ["172.16.254.3", "8.8.4.4"], some_address),
    "ipv6": Parser(
        ipaddress.IPv6Address,
        ["::1", "2001:db8::8a2e:370:7334", "1:2:3:4:5:6:7:8", "::ffff:192.0.2.1", "fe80::1%lo"],
        some_long_address,
    ),
    "date": Parser(
        lambda text: datetime.datetime.strptime(text, "%Y-%m-%d"),
        ["2024-02-29", "1999-12-31", "2021-7-4"],
        some_date,
    ),
    "version": Parser(
        Version,
        ["1.0", "v2.31.4", "1!3.0a1", "0.9rc2.post1", "4.2.dev7", "1.5b3+ubuntu.1"],
        some_version,
    ),
    "json": Parser(
        lambda text: json.loads(text, parse_constant=refuse),
        ['{"id": 7, "tags": ["a", "b\\n"]}', "[[1.5e3], null, true]", '{"x": {"y": false}}'],
        some_json,
    ),
    "blocks": Parser(parse_blocks, ["begin x=1; begin x='a'; end end", "x=20;"], some_block),
}


def mutate(text: str, rng: random.Random) -> str:
    """Replaces a few short stretches by a character, or by some of the text itself."""
    for _ in range(rng.randint(1, 3)):
        place, donor = rng.randint(0, len(text)), rng.choice([PRINTABLE, text or " "])
        start = rng.randrange(len(donor))
        added = donor[start : start + rng.randint(0, 2)]
        text = text[:place] + added + text[place + rng.randint(0, 2) :]
    return text


def mutants(parser: Parser, count: int, rng: random.Random) -> list[str]:
    found: dict[str, None] = {}
    while len(found) < count:
        text = parser.generate(rng) if rng.randrange(2) else rng.choice(parser.examples)
        found[mutate(text, rng)] = None
    return list(found)


def worker(name: str) -> list[str]:
    """The end of a command line."""
    return ["--worker", "--", sys.executable, "-B", __file__, name]


if __name__ == "__main__":
    for line in sys.stdin:
        question = json.loads(line)
        answer = PARSERS[sys.argv[1]].accepts(question["text"])
        print(json.dumps({"id": question["id"], "answer": answer}), flush=True)
