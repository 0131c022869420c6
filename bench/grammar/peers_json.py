"""Learns the schemas of learn_json.py with inquest, and by merging the types in the examples.

Usage: peers_json.py

Merging is what programs such as GenSON do, and is our own implementation. It asks nothing. So it
is also given the valid ones among as many mutants as inquest made calls. Objects are tried both
open and closed to other keys, and the better result counts. Each cell has the precision and the
recall on 2,000 fresh mutants.

Needs the Python package of inquest, and Debian's iso-codes, cmake-data and python3-jsonschema.
"""

import json
import random
import statistics

import inquest
from learn_json import mutants, shipped_cases, validator

TYPES = {
    type(None): "null",
    bool: "boolean",
    int: "integer",
    float: "number",
    str: "string",
    list: "array",
    dict: "object",
}


def merge(values, is_open):
    """The schema of the types that the values have. A key is required if every object has it."""
    schema = {"type": sorted({TYPES[type(value)] for value in values})}
    if items := [item for value in values if isinstance(value, list) for item in value]:
        schema["items"] = merge(items, is_open)
    if objects := [value for value in values if isinstance(value, dict)]:
        keys = sorted(set().union(*objects))
        schema["properties"] = {k: merge([x[k] for x in objects if k in x], is_open) for k in keys}
        schema["required"] = [key for key in keys if all(key in x for x in objects)]
        schema["additionalProperties"] = is_open
    return schema


def compare(schema, examples, originals):
    is_valid, rng = validator(schema), random.Random(1)
    tests = mutants(originals, 2000, rng)
    truth = list(map(is_valid, tests))

    def score(learned):
        found = list(map(validator(learned), tests))
        hits = sum(map(min, truth, found))
        return hits / max(1, sum(found)), hits / sum(truth)

    def by_merging(documents):
        tried = [score(merge(documents, is_open)) for is_open in (True, False)]
        return max(tried, key=statistics.harmonic_mean)

    ours = inquest.grammar(
        lambda text: is_valid(json.loads(text)),
        examples=[json.dumps(example) for example in examples],
        journal=False,
    )
    more = filter(is_valid, mutants(originals, ours.cost.questions, rng))
    scores = [
        by_merging(examples),
        by_merging([*examples, *more]),
        score(json.loads(ours.export("json-schema"))),
    ]
    return f"{ours.cost.questions:,} |", *("{:.3f}, {:.3f} |".format(*pair) for pair in scores)


def main():
    print("| Schema | Calls | Merging | With valid mutants | inquest |\n|---|--:|--:|--:|--:|")
    for name, *case in shipped_cases():
        print(f"| {name} |", *compare(*case), flush=True)


if __name__ == "__main__":
    main()
