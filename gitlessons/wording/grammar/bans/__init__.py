"""Reading a clause that forbids something: one reader for each kind of thing."""
