"""The templates of pages and charts. Whatever fills them stays text."""

import jinja2

from sim.models.prices import money

JINJA = jinja2.Environment(
    loader=jinja2.PackageLoader("sim.study.report"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
JINJA.filters |= {"thousands": "{:,}".format, "money": money}
