"""One adapter per agent: its payloads, its answers and where its settings live."""
