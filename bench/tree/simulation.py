"""Sequences evolved along a random tree, and how far another tree is from that one."""

import random
import re
import subprocess
from collections import namedtuple

import numpy as np

SITES = 1000
DEPTH = 0.5  # substitutions at a site, from the root to an average leaf

Cost = namedtuple("Cost", "seconds cpu_seconds megabytes")


def yule_tree(taxa, rng):
    """Each node's children and the length of its edge: pure birth, with lognormal rates."""
    children, born, ended, alive, now = [()], [0.0], [None], [0], 0.0
    while len(alive) < taxa:
        at = rng.randrange(len(alive))
        node, first = alive[at], len(born)
        children[node], ended[node] = (first, first + 1), now
        alive[at] = first
        alive.append(first + 1)
        children += [(), ()]
        born += [now, now]
        ended += [None, None]
        now += rng.expovariate(len(alive))
    spans = [(now if end is None else end) - start for start, end in zip(born, ended, strict=True)]
    lengths = [span * rng.lognormvariate(0, 0.5) for span in spans]
    depths = [0.0] * len(lengths)
    for node, below in enumerate(children):
        for child in below:
            depths[child] = depths[node] + lengths[child]
    scale = DEPTH * taxa / sum(depths[leaf] for leaf in alive)
    return children, [length * scale for length in lengths]


def descend(children, root, mutate, keep):
    """Hands a state down a tree from yule_tree(), and returns that tree as Newick.

    mutate(state, node) gives a changed copy. keep(state, node) takes a leaf's, and gives its name.
    """
    newick, pending = [], [(0, root)]
    while pending:
        node, state = pending.pop()
        if state is None:
            newick.append(node)
            continue
        state = mutate(state, node)
        if children[node]:
            newick.append("(")
            left, right = children[node]
            pending += [(")", None), (right, state), (",", None), (left, state)]
        else:
            newick.append(keep(state, node))
    return "".join(newick) + ";"


def shuffle_into(table, rng):
    """A `keep` for descend() that puts each leaf in a random row, and names it after that."""
    rows = iter(rng.sample(range(len(table)), len(table)))

    def keep(state, _):
        row = next(rows)
        table[row] = state
        return f"t{row}"

    return keep


def write_fasta(sequences, order, path):
    """`order` has the letter for each number."""
    letters = bytes.maketrans(bytes(range(len(order))), order)
    with open(path, "wb") as file:
        for row, sequence in enumerate(sequences):
            file.write(b">t%d\n%s\n" % (row, sequence.tobytes().translate(letters)))


def evolve(taxa, seed, path):
    """Writes Jukes-Cantor sequences, shuffled, as FASTA. Returns them and the tree, as Newick."""
    rng, dice = random.Random(seed), np.random.default_rng(seed)
    children, lengths = yule_tree(taxa, rng)

    def mutate(sequence, node):
        sequence = sequence.copy()
        hits = dice.integers(4 * SITES, size=dice.poisson(4 / 3 * lengths[node] * SITES))
        sequence[hits // 4] = hits % 4
        return sequence

    sequences = np.empty((taxa, SITES), np.uint8)
    root = dice.integers(4, size=SITES, dtype=np.uint8)
    newick = descend(children, root, mutate, shuffle_into(sequences, rng))
    write_fasta(sequences, b"ACGT", path)
    return sequences, newick


def splits(newick):
    """The label of each inner edge, by a hash of the leaves on one side. For plain names only."""
    open_clades, labels, leaves = [0], {}, set()
    for mark, label in re.findall(r"([(),])([^(),:;]*)", re.sub(r"[\s']", "", newick)):
        if mark == "(":
            open_clades.append(0)
        if mark == ")":
            clade = open_clades.pop()
            labels[clade] = label
            open_clades[-1] ^= clade
        elif label:
            leaves.add(hash(label))
            open_clades[-1] ^= hash(label)
    whole = open_clades[0]
    return {
        min(clade, clade ^ whole): label
        for clade, label in labels.items()
        if clade != whole and clade ^ whole not in leaves
    }


def error(truth, found):
    """The Robinson-Foulds distance, in percent of its greatest."""
    a, b = splits(truth).keys(), splits(found).keys()
    return 100 * len(a ^ b) / (len(a) + len(b))


def measure(folder, *command):
    """The command's output and its cost. GNU time keeps our own memory out of the figure."""
    log = folder / "cost"
    timer = ["time", "-q", "-f", "%e %U %S %M", "-o", log]
    done = subprocess.run([*timer, *map(str, command)], capture_output=True, text=True)
    if done.returncode not in (0, 4):  # 4 is inquest under a tight budget
        raise SystemExit(done.stderr)
    (folder / "messages").write_text(done.stderr)
    seconds, user, system, kibibytes = map(float, log.read_text().split())
    return done.stdout, Cost(seconds, user + system, kibibytes * 1024 / 1e6)


def inquest(folder, program, *arguments):
    """The tree, its cost and the number of questions."""
    newick, cost = measure(folder, program, "tree", *arguments)
    questions = re.search(r"([\d,]+) questions", (folder / "messages").read_text())[1]
    return newick, cost, int(questions.replace(",", ""))
