"""Groups 1,000 generated records with inquest, dedupe and transitive closure, under one judge.

Usage: peers.py [TRIALS [SEED]]

dedupe trains a classifier on the pairs that it chooses to ask about, and has its default settings.
Transitive closure is our own implementation. It asks about pairs in order of similarity, skips
those that earlier answers imply, and stops after as many questions as inquest took. It is also
stopped where its F1 is highest, which only someone who knew the truth could do.
dedupe's results vary from run to run.

Needs the Python package of inquest, and conda-forge's dedupe, faker and cffi.
"""

import collections
import itertools
import random
import string
import sys

import dedupe
import inquest
import numpy
from faker import Faker
from sklearn.feature_extraction.text import TfidfVectorizer

RECORDS, LABELS = 1000, 100
FIELDS = ["name", "street", "town"]


def misspell(text, rng):
    """One field in twenty is missing, and one letter in twenty is dropped or replaced."""
    slips = [""] * 26 + list(string.ascii_lowercase)
    letters = (rng.choice(slips) if rng.random() < 0.05 else letter for letter in text.lower())
    return "".join(letters) if rng.random() >= 0.05 else None


def draw_records(seed):
    """Each person has 1 to 4 records, and one in ten shares the last one's surname and address."""
    rng, fake, records = random.Random(seed), Faker(), []
    fake.seed_instance(seed)
    for person in range(RECORDS):
        if not person or rng.random() >= 0.1:
            surname, *address = fake.last_name(), fake.street_address(), fake.city()
        fields = dict(zip(FIELDS, [f"{fake.first_name()} {surname}", *address], strict=True))
        for _ in range(rng.randint(1, 4)):
            records.append((person, {key: misspell(text, rng) for key, text in fields.items()}))
    persons, records = zip(*rng.sample(records[:RECORDS], RECORDS), strict=True)
    return persons, [record | {"id": number} for number, record in enumerate(records)]


def text_of(record):
    return " ".join(record[field] or "" for field in FIELDS)


class Judge:
    """Is wrong about a share of the pairs, and about the same ones each time."""

    def __init__(self, persons, error, seed):
        self.persons, self.error, self.seed, self.questions = persons, error, seed, 0

    def same(self, first, second):
        self.questions += 1
        a, b = sorted([first["id"], second["id"]])
        is_wrong = a != b and random.Random(f"{self.seed} {a} {b}").random() < self.error
        return (self.persons[a] == self.persons[b]) != is_wrong

    def score(self, groups):
        """The pairwise F1 of each record's group, and the questions so far."""

        def pairs(labels):
            return sum(size * (size - 1) / 2 for size in collections.Counter(labels).values())

        hits = pairs(zip(self.persons, groups, strict=True))
        return 2 * hits / (pairs(self.persons) + pairs(groups)), self.questions


def by_inquest(records, judge, **options):
    try:
        found = inquest.deduplicate(
            records, judge.same, text=text_of, seed=judge.seed, journal=False, **options
        )
    except inquest.BudgetSpent as unfinished:
        found = unfinished.result
    return judge.score(found.labels)


def by_dedupe(records, judge):
    random.seed(judge.seed)
    numpy.random.seed(judge.seed)
    table = dict(enumerate(records))
    variables = [{"field": field, "type": "String", "has missing": True} for field in FIELDS]
    learner = dedupe.Dedupe(variables, num_cores=0)
    learner.prepare_training(table)
    while judge.questions < LABELS:
        labelled = {"match": [], "distinct": []}
        for pair in learner.uncertain_pairs():
            labelled["match" if judge.same(*pair) else "distinct"].append(pair)
        learner.mark_pairs(labelled)
    learner.train()
    try:
        clusters = learner.partition(table)
    except dedupe.core.BlockingError:
        print(f"dedupe found no pair to compare, with {judge.error:.0%} wrong", file=sys.stderr)
        clusters = []
    groups = {number: members[0] for members, _ in clusters for number in members}
    return judge.score([groups.get(number, number) for number in table])


def by_closure(records, judge):
    """Yields the score after each question."""
    vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 3)).fit_transform(
        map(text_of, records)
    )
    pairs = numpy.column_stack(numpy.triu_indices(RECORDS, 1))
    cosines = (vectors @ vectors.T).toarray()[pairs[:, 0], pairs[:, 1]]
    groups, apart = numpy.arange(RECORDS), numpy.eye(RECORDS, dtype=bool)
    for first, second in pairs[numpy.argsort(-cosines)]:
        a, b = groups[first], groups[second]
        if apart[a, b]:
            continue
        if judge.same(records[first], records[second]):
            groups[groups == b] = a
            apart[a] = apart[:, a] = apart[a] | apart[b]
        else:
            apart[a, b] = apart[b, a] = True
        yield judge.score(groups.tolist())


def compare(seed, error):
    persons, records = draw_records(seed)

    def judge():
        return Judge(persons, error, seed)

    ours = by_inquest(records, judge())
    steps = list(itertools.islice(by_closure(records, judge()), ours[1]))
    return {
        "dedupe": by_dedupe(records, judge()),
        f"inquest `--budget {LABELS}`": by_inquest(records, judge(), budget=LABELS),
        "transitive closure": steps[-1],
        "the same, stopped at its best": max(steps, key=lambda step: step[0]),
        "inquest": ours,
    }


def main(trials="2", seed="1"):
    seeds = range(int(seed), int(seed) + int(trials))
    columns = [[compare(seed, error) for seed in seeds] for error in (0, 0.03, 0.1)]
    print("| F1, questions | No errors | 3% wrong | 10% wrong |\n|---|--:|--:|--:|")
    for method in columns[0][0]:
        means = [numpy.mean([trial[method] for trial in column], axis=0) for column in columns]
        print(f"| {method} |", *(f"{f1:.3f}, {questions:,.0f} |" for f1, questions in means))


if __name__ == "__main__":
    main(*sys.argv[1:])
