"""A DTD as a grammar of element trees."""

from xml.parsers import expat


def follow(model, before, letters, moves):
    """Glushkov's automaton: numbers the model's letters, adds the moves that read it after any of
    the positions `before`, and returns the positions at which it can end."""
    kind, quantifier, name, parts = model
    optional = quantifier in (expat.model.XML_CQUANT_OPT, expat.model.XML_CQUANT_REP)
    repeats = quantifier in (expat.model.XML_CQUANT_REP, expat.model.XML_CQUANT_PLUS)
    oldest = len(letters)
    if kind == expat.model.XML_CTYPE_NAME:
        letters.append(name)
        moves.update((position, oldest) for position in before)
        ends = {oldest}
    elif kind == expat.model.XML_CTYPE_CHOICE:
        ends = set().union(*(follow(part, before, letters, moves) for part in parts))
    else:
        ends = before
        for part in parts:
            ends = follow(part, ends, letters, moves)
    if repeats:
        firsts = {to for start, to in moves if start in before and to >= oldest}
        moves.update((end, first) for end in ends for first in firsts)
    return ends | before if optional else ends


def grammar_of_dtd(dtd, root):
    models = {}
    parser = expat.ParserCreate()
    parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
    parser.ElementDeclHandler = models.__setitem__
    parser.ExternalEntityParserCreate(None).Parse(dtd, True)

    lines, starts = [], []
    for name, model in models.items():
        letters, moves = [None], set()
        ends = follow(model, {0}, letters, moves)
        starts += [f"{name}.whole"] if root in (None, name) else []
        sides = [(0, name)]
        sides += [(to, f"@({name}.{at}[], {letters[to]}.whole[])") for at, to in sorted(moves)]
        for position, side in sides:
            heads = [position, "whole"] if position in ends else [position]
            lines += [f"{name}.{head}[] -> {side}" for head in heads]
    return "\n".join([*(f"start {start}" for start in starts), *lines, ""])
