"""Writes the results of playthroughs as JUnit XML, which most CI services can show."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

SIGNATURE = r"\A<\?xml [^>]*>\n<testsuites>\n  <testsuite name="
"""How each of these reports starts. It marks a file as safe to replace."""

_NOT_IN_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


class Outcome(NamedTuple):
    playthrough: Path
    seconds: float
    failure: str
    """Empty if it passed."""


def junit_report(game: str, outcomes: Sequence[Outcome]) -> bytes:
    root, failed = Element("testsuites"), sum(bool(outcome.failure) for outcome in outcomes)
    suite = _add(root, "testsuite", name=game, tests=len(outcomes), failures=failed, errors=0)
    for path, seconds, failure in outcomes:
        time = f"{seconds:.3f}"
        case = _add(suite, "testcase", classname=game, name=path.stem, file=path.as_posix(), time=time)
        if failure:
            _add(case, "failure", message=failure.splitlines()[0]).text = _NOT_IN_XML.sub("", failure)
    indent(root)
    report: bytes = tostring(root, encoding="utf-8", xml_declaration=True)
    return report


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    values = {key: _NOT_IN_XML.sub("", str(value)) for key, value in attributes.items()}
    return SubElement(parent, tag, values)
