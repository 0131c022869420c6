"""Learns fontconfig's fonts.dtd from xmllint alone, and compares the result with the DTD.

    learn_fonts.py INQUEST [--model] [--root fontconfig] [OPTION...]

With --model the DTD is answered in the process, which takes seconds and about as many questions.
With --root as well, only that element may be the root. Other options go to the learner.
Needs the Debian packages fontconfig-config and libxml2-utils.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from dtds import grammar_of_dtd

DTD = Path("/usr/share/xml/fontconfig/fonts.dtd")
INSTALLED = [
    Path("/etc/fonts/fonts.conf"),
    *sorted(Path("/usr/share/fontconfig/conf.avail").glob("*.conf")),
]
NUMBER = "<int>1</int>"


def expression(name, content):
    return f'<match><edit name="size"><{name}>{content}</{name}></edit></match>'


def unused_examples():
    """One document for each element that the installed files do not have."""
    operands = {
        0: "or plus minus",
        1: "not floor ceil round trunc",
        2: "eq not_eq less_eq more_eq contains not_contains",
        3: "if",
    }
    bodies = {
        name: expression(name, NUMBER * (count or 2))
        for count, names in operands.items()
        for name in names.split()
    }
    bodies |= {
        "cache": "<cache>fonts.cache</cache>",
        "remap-dir": '<remap-dir as-path="/fonts">/run/fonts</remap-dir>',
        "blank": f"<config><blank>{NUMBER}</blank></config>",
        "range": f"<config><blank><range>{NUMBER * 2}</range></blank></config>",
        "charset": expression("charset", NUMBER),
        "langset": expression("langset", "<string>en</string>"),
    }
    used = {element.tag for path in INSTALLED for element in ElementTree.parse(path).iter()}
    return {name: f"<fontconfig>{x}</fontconfig>" for name, x in bodies.items() if name not in used}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inquest")
    parser.add_argument("--model", action="store_true")
    parser.add_argument("--root")
    arguments, options = parser.parse_known_args()
    command = [arguments.inquest, "grammar"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        truth, learned, report = folder / "truth", folder / "learned", folder / "report"
        truth.write_text(grammar_of_dtd(DTD.read_bytes(), arguments.root))
        for element, text in unused_examples().items():
            (folder / f"{element}.conf").write_text(text)
        examples = [*INSTALLED, *sorted(folder.glob("*.conf"))]
        box = ["--", "xmllint", "--nonet", "--noout", "--dtdvalid", DTD, "{file}"]
        if arguments.model:
            box = ["--simulate", truth, "--no-teacher", "--round", "1"]
        files = ["--journal", folder / "journal"] * (not arguments.model)
        files += ["-o", learned, "--report", report, "--examples", *examples]
        subprocess.run([*command, "learn", *options, *files, *box], check=True)
        difference = subprocess.run([*command, "diff", truth, learned])
        figures = json.loads(report.read_text())
    print(
        f"fonts.dtd from {len(examples)} examples: {figures['questions']:,} calls, "
        f"{figures['states']} states, {'NOT ' * difference.returncode}exact, "
        f"{figures['seconds']:.0f} s"
    )
    return difference.returncode


if __name__ == "__main__":
    raise SystemExit(main())
