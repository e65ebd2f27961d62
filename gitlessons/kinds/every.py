"""Importing this loads every kind, so that a bundle can take them all along."""

from gitlessons.kinds.table import KINDS, kind_named

EVERY_KIND = list(map(kind_named, KINDS))
