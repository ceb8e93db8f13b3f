"""Builds HTML and SVG as a tree of elements, so that an author's text can never become markup."""

from xml.etree.ElementTree import Element, SubElement

from waypoints.core.printable_text import printable


def add(parent: Element, tag: str, text: str = "", **attributes: object) -> Element:
    """Adds a child element. In an attribute's name, `_` stands for `-`, and is dropped at the end."""
    element = SubElement(parent, tag)
    element.text = printable(text)
    for name, value in attributes.items():
        written = f"{value:.1f}" if isinstance(value, float) else printable(str(value))
        element.set(name.rstrip("_").replace("_", "-"), written)
    return element
