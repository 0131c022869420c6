"""JSON Schema validators and mutated documents. Run with a schema's file, this is a worker that
validates with python-jsonschema."""

import copy
import json
import subprocess
import sys
from pathlib import Path

import jsonschema

ODD_VALUES = [None, True, False, 0, 1, -3, 2.75, 99, 70000, "", "a", "Two words", "42", [], {}]
AJV = """
const Ajv = require("ajv"), fs = require("fs");
const validate = new Ajv({format: "full"}).compile(JSON.parse(fs.readFileSync(process.argv[1])));
require("readline").createInterface({input: process.stdin}).on("line", line => {
    const question = JSON.parse(line);
    console.log(JSON.stringify({id: question.id, answer: validate(JSON.parse(question.text))}));
});
"""


def validator(schema):
    """The test of validity. References outside the schema are refused, never fetched."""

    def refuse(address):
        raise ValueError(f"{address} is outside the schema")

    kind = jsonschema.validators.validator_for(schema, default=jsonschema.Draft7Validator)
    handlers = dict.fromkeys(["http", "https"], refuse)
    resolver = jsonschema.RefResolver.from_schema(schema, id_of=kind.ID_OF, handlers=handlers)
    formats = jsonschema.FormatChecker(["ipv4"])
    return kind(schema, resolver=resolver, format_checker=formats).is_valid


def worker(path):
    return ["--worker", "--", sys.executable, __file__, str(path)]


def ajv_worker(path):
    return ["--worker", "--", "node", "-e", AJV, str(path)]


def ajv_verdicts(path, documents):
    lines = [json.dumps({"id": i, "text": json.dumps(x)}) + "\n" for i, x in enumerate(documents)]
    answers = subprocess.check_output(ajv_worker(path)[2:], input="".join(lines), text=True)
    return [json.loads(line)["answer"] for line in answers.splitlines()]


def slots(holder):
    """Each container within `holder`, with each of its keys or positions."""
    for key in list(holder) if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if isinstance(holder[key], (dict, list)):
            yield from slots(holder[key])


def change(top, rng, members):
    """One change to the document in the list `top`, with members from elsewhere."""
    holder, key = rng.choice(list(slots(top)))
    value, (name, other) = holder[key], copy.deepcopy(rng.choice(members))
    what = rng.randrange(8)
    if what == 0 and holder is not top:
        del holder[key]
    elif what == 1:
        holder[key] = copy.deepcopy(rng.choice(ODD_VALUES))
    elif what == 2:
        holder[key] = other
    elif what == 3:
        holder[key] = copy.deepcopy(rng.choice([x for k, x in members if k == key] or [other]))
    elif isinstance(value, dict):
        value[name if isinstance(name, str) and what < 7 else "surplus"] = other
    elif isinstance(value, list):
        added = copy.deepcopy(rng.choice(value)) if value and what < 7 else other
        value.insert(rng.randint(0, len(value)), added)
    elif isinstance(value, str):
        place, added = rng.randint(0, len(value)), rng.choice(["", *"aqQ07 -_.:", value])
        holder[key] = value[:place] + added + value[place + rng.randrange(2) :]
    elif isinstance(value, (int, float)) and not isinstance(value, bool):
        holder[key] = rng.choice([value + 1, value - 1, -value, value * 10, value + 0.25])


def mutants(examples, count, rng):
    """Up to `count` distinct documents with one to three changes."""
    members = [(key, holder[key]) for holder, key in slots(list(examples))]
    found = {}
    for _ in range(5 * count):
        top = [copy.deepcopy(rng.choice(examples))]
        for _ in range(rng.choice([1, 1, 2, 3])):
            change(top, rng, members)
        found[json.dumps(top[0], sort_keys=True)] = top[0]
        if len(found) == count:
            break
    return list(found.values())


def write_lines(path, documents):
    Path(path).write_text("".join(json.dumps(document) + "\n" for document in documents))
    return path


def serve(path):
    is_valid = validator(json.loads(Path(path).read_text()))
    for line in sys.stdin:
        question = json.loads(line)
        answer = is_valid(json.loads(question["text"]))
        print(json.dumps({"id": question["id"], "answer": answer}), flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])
