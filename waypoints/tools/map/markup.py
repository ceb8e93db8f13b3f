"""HTML and SVG as a tree, so that an author's text can only ever be text."""

from xml.etree.ElementTree import Element, SubElement

from waypoints.core.printable_text import printable


def add(parent: Element, tag: str, text: str = "", **attributes: object) -> Element:
    """In an attribute's name, `_` stands for `-`, and is dropped at the end."""
    values = {
        name.rstrip("_").replace("_", "-"): f"{value:.1f}"
        if isinstance(value, float)
        else printable(str(value))
        for name, value in attributes.items()
    }
    element = SubElement(parent, tag, values)
    element.text = printable(text)
    return element
