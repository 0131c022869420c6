"""No reader of XML opens another file, or loses in silence what one would have held."""

from pathlib import Path

import pytest

READERS = {
    "graphml": ("graph", "--ask", "count", "--simulate"),
    "sbml": ("circuit", "info"),
    "book": ("grammar", "convert", "--format", "term"),
}


@pytest.mark.parametrize("element", READERS)
@pytest.mark.parametrize(
    ("doctype", "cause"),
    [
        ('[<!ENTITY part SYSTEM "part.xml">]', "an external entity stands here for 'part.xml'"),
        ('SYSTEM "parts.dtd"', "the entity &part; needs an external DTD"),
        ('[<!ENTITY % all SYSTEM "parts.dtd"> %all;]', "the entity &part; needs an external DTD"),
    ],
)
def test_an_external_entity_is_named(inquest, element, doctype, cause):
    Path("part.xml").write_text("<node id='a'/>")
    Path("parts.dtd").write_text("<!ENTITY part '<node id=\"a\"/>'>")
    Path("in.xml").write_text(f"<!DOCTYPE {element} {doctype}>\n<{element}>&part;</{element}>")
    said = inquest(*READERS[element], "in.xml", status=2).stderr
    assert "in.xml:2:" in said and cause in said


def test_characters_and_internal_entities_need_no_other_file(inquest):
    doctype = '<!DOCTYPE book SYSTEM "absent.dtd" [<!ENTITY part "<chapter/>">]>'
    Path("in.xml").write_text(f"{doctype}<book>Caf&eacute; &mdash; &part;</book>")
    assert inquest(*READERS["book"], "in.xml").stdout == "@(book, chapter)\n"
