"""XML validators and mutated documents. Run with a schema, this is a worker that validates with
libxml2, as xmllint does, but without a process for each question."""

import copy
import ctypes
import json
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

OPTIONS = {".dtd": "--dtdvalid", ".xsd": "--schema", ".rng": "--relaxng"}
ODD_VALUES = ["", "0", "4", "-3", "2.75", "name", "two words", "a/b", "Why not?", "2020-05-17"]


def xmllint(schema):
    return ["xmllint", "--nonet", "--noout", OPTIONS[Path(schema).suffix], str(schema)]


def worker(schema):
    return ["--question-format", "xml", "--worker", "--", sys.executable, __file__, str(schema)]


def verdicts(schema, paths):
    """What xmllint says of each file, all in one call."""
    done = subprocess.run([*xmllint(schema), *paths], capture_output=True, text=True)
    lines = set(done.stderr.splitlines())
    if Path(schema).suffix != ".dtd":
        assert any(f"{paths[0]} {x}" in lines for x in ("validates", "fails to validate")), lines
        return [f"{path} validates" in lines for path in paths]
    assert "Could not parse" not in done.stderr and "determinist" not in done.stderr, done.stderr
    return [f"Document {path} does not validate against {schema}" not in lines for path in paths]


def change(root, rng, elements, fields):
    """One change, with elements, attributes and text from elsewhere in the documents."""
    element = rng.choice(list(root.iter()))
    name, value = rng.choice(fields)
    own = [x for key, x in fields if key == name]
    what = rng.randrange(9)
    if what < 4 and len(element):
        child = rng.choice(element)
        if what != 0:
            element.remove(child)
        if what != 1:
            added = copy.deepcopy(rng.choice(elements) if what == 2 else child)
            element.insert(rng.randint(0, len(element)), added)
    elif what == 4:
        element.insert(rng.randint(0, len(element)), copy.deepcopy(rng.choice(elements)))
    elif what == 5 and element.attrib:
        del element.attrib[rng.choice(sorted(element.attrib))]
    elif what == 6 and element.attrib:
        name = rng.choice(sorted(element.attrib))
        own = [x for key, x in fields if key == name]
        element.set(name, rng.choice(rng.choice([own, ODD_VALUES])))
    elif what == 7 and name:
        element.set(name, value)
    elif what == 8:
        element.text = rng.choice([*ODD_VALUES, *([] if name else [value])])


def write_mutants(paths, folder, count, rng):
    """Writes up to `count` distinct documents with one to three changes, and gives their paths."""
    for path in paths:
        for _, (prefix, uri) in ElementTree.iterparse(path, ["start-ns"]):
            ElementTree.register_namespace(prefix, uri)
    roots = [ElementTree.parse(path).getroot() for path in paths]
    elements = [element for root in roots for element in root.iter()]
    for element in elements:
        element.tail, element.text = None, (element.text or "").strip()
    fields = [field for x in elements for field in [*x.attrib.items(), (None, x.text)]]
    texts = set()
    for _ in range(4 * count):
        root = copy.deepcopy(rng.choice(roots))
        for _ in range(rng.choice([1, 1, 2, 3])):
            change(root, rng, elements, fields)
        texts.add(ElementTree.tostring(root, "unicode"))
        if len(texts) == count:
            break
    folder.mkdir()
    for number, text in enumerate(sorted(texts)):
        (folder / f"{number}.xml").write_text(text)
    return [f"{folder}/{number}.xml" for number in range(len(texts))]


def serve(schema):
    library = ctypes.CDLL("libxml2.so.2")

    def call(name, *arguments):
        function = getattr(library, name)
        function.restype = ctypes.c_void_p
        return ctypes.c_void_p(function(*arguments))

    ignore = ctypes.CFUNCTYPE(None)(lambda: None)
    library.xmlSetStructuredErrorFunc(None, ignore)
    library.xmlSetExternalEntityLoader(library.xmlNoNetExternalEntityLoader)
    kind = {".xsd": "xmlSchema", ".rng": "xmlRelaxNG"}.get(Path(schema).suffix)
    if kind:
        parsed = call(f"{kind}Parse", call(f"{kind}NewParserCtxt", schema.encode()))
    else:
        parsed = call("xmlParseDTD", None, schema.encode())
    assert parsed
    for line in sys.stdin:
        question = json.loads(line)
        document = call("xmlReadDoc", question["graph"].encode(), None, None, 0)
        if kind:
            context = call(f"{kind}NewValidCtxt", parsed)
            valid = getattr(library, f"{kind}ValidateDoc")(context, document) == 0
        else:
            context = call("xmlNewValidCtxt")
            valid = library.xmlValidateDtd(context, document, parsed) == 1
        call(f"{kind or 'xml'}FreeValidCtxt", context)
        call("xmlFreeDoc", document)
        print(json.dumps({"id": question["id"], "answer": valid}), flush=True)


if __name__ == "__main__":
    serve(sys.argv[1])
